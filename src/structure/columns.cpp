// Divides lines into columns. The gaps between stacks of prose are grown into gutters, and nothing
// is read across one.

#include <algorithm>

#include "segment/gutters.hpp"
#include "structure/steps.hpp"

namespace recto {
namespace {

// The gutters that have prose on both sides, or on one if `prose_sides` is 1.
std::vector<Box> gutters_beside_prose(std::span<const LineBox> lines,
                                      std::span<const LineStack> stacks,
                                      std::span<const Box> tables, const BoxIndex& horizontal_rules,
                                      int prose_sides) {
  std::vector<Box> boxes;
  for (const LineBox& line : lines) boxes.push_back(line.box);
  boxes.insert(boxes.end(), tables.begin(), tables.end());
  std::vector<bool> is_prose(boxes.size());
  const BoxIndex index(std::move(boxes), 64);
  for (const LineStack& stack : stacks) {
    for (const int line : stack.lines) is_prose[line] = stack.prose;
  }
  std::vector<Box> gutters;
  for (const LineStack& stack : stacks) {
    const auto is_column = [&](int other) {
      return int(stack.prose) + int(is_prose[other]) >= prose_sides;
    };
    std::ranges::copy(
        gutters_right_of(stack.lines, stack.height, index, horizontal_rules, is_column),
        std::back_inserter(gutters));
  }
  return gutters;
}

BoxIndex prose_of(std::span<const LineStack> stacks) {
  return index_of(stacks, 256, [](const LineStack& s) { return s.prose ? s.box : Box{}; });
}

// Whether two narrow rows, such as the braces of a program, have an indented one between them.
bool skips_a_row(const BoxIndex& rows, const Box& upper, const Box& lower) {
  if (upper.width() > upper.height() || lower.width() > lower.height()) return false;
  const Box between{lower.left, upper.bottom, lower.right + 8 * lower.height(), lower.top};
  return rows.any_in(between,
                     [&](int i) { return y_overlap(rows[i], between) == rows[i].height(); });
}

// Whether a gap parts a row that spans columns from one that is in a column, as under a title.
bool changes_columns(const BoxIndex& gutters, const Box& upper, const Box& lower) {
  if (2 * (lower.top - upper.bottom) < lower.height()) return false;
  const auto spans = [&](const Box& wide, const Box& narrow) {
    const int y = narrow.centre().y;
    return gutters.any_in({wide.left, y, wide.right, y + 1});
  };
  return spans(upper, lower) || spans(lower, upper);
}

// A short line that stands out to the left, such as a term over its definition, does not stack with
// the lines around it. It goes to the block in which it has a row to itself.
void absorb_inner_rows(std::vector<std::vector<Row>>& blocks) {
  const auto box_of = [](const Row& row) { return row.outline.box; };
  const BoxIndex extents =
      index_of(blocks, 256, [&](const std::vector<Row>& rows) { return box_around(rows, box_of); });
  for (std::vector<Row>& rows : blocks) {
    if (rows.size() > 3) continue;
    std::erase_if(rows, [&](const Row& row) {
      const Box& box = row.outline.box;
      return extents.any_in(box, [&](int i) {
        std::vector<Row>& host = blocks[i];
        if (host.size() <= 3 || !extents[i].grown(box.height(), 0).contains(box)) return false;
        const auto next = std::ranges::partition_point(
            host, [&](const Row& other) { return box_of(other).centre().y < box.centre().y; });
        if (next == host.begin() || next == host.end() ||
            y_overlap(box_of(*next), box) * 4 > box.height() ||
            y_overlap(box_of(next[-1]), box) * 4 > box.height() ||
            box_of(*next).top - box.bottom > box.height())
          return false;
        host.insert(next, row);
        return true;
      });
    });
  }
  std::erase_if(blocks, [](const std::vector<Row>& rows) { return rows.empty(); });
}

}  // namespace

std::vector<Box> column_rules(const RuleIndex& rules, std::span<const LineStack> stacks) {
  const BoxIndex prose = prose_of(stacks);
  std::vector<Box> found;
  for (const std::vector<int>& pieces : rules.vertical.clusters(3)) {
    const Box rule = box_around(pieces, [&](int i) { return rules.vertical[i]; });
    const int x = rule.centre().x;
    const auto has_prose = [&](int side) {
      return prose.any_in(rule.grown(rule.height() / 8, 0), [&](int i) {
        return (prose[i].centre().x - x) * side * 5 > prose[i].width() * 2 &&
               rule.height() > 12 * stacks[i].height;
      });
    };
    if (!has_prose(-1) || !has_prose(1)) continue;
    std::vector<int> ends{rule.top, rule.bottom};
    rules.horizontal.for_each_in(rule, [&](int i) { ends.push_back(rules.horizontal[i].top); });
    std::ranges::sort(ends);
    for (size_t i = 1; i < ends.size(); ++i) found.push_back({x, ends[i - 1], x + 1, ends[i]});
  }
  return found;
}

PageColumns find_columns(std::span<const LineBox> lines, std::span<const Box> tables,
                         const RuleIndex& rules, const Deadline& deadline) {
  const std::vector<LineStack> stacks = find_stacks(lines, rules.horizontal);
  const std::vector<Box> ruled = column_rules(rules, stacks);
  std::vector<Box> dividers = gutters_beside_prose(lines, stacks, {}, rules.horizontal, 2);
  dividers.insert(dividers.end(), ruled.begin(), ruled.end());
  dividers.insert(dividers.end(), tables.begin(), tables.end());
  std::vector<Row> rows = find_rows(lines, stacks, dividers, rules.vertical);
  deadline.check();
  std::vector<LineBox> outlines;
  outlines.reserve(rows.size());
  for (const Row& row : rows) outlines.push_back(row.outline);

  // What stands beside prose and was not read across with it is a column too: a side bar.
  const std::vector<LineStack> blocks = find_stacks(outlines, rules.horizontal);
  const BoxIndex gutters(gutters_beside_prose(outlines, blocks, tables, rules.horizontal, 1), 256);
  const BoxIndex prose = prose_of(blocks);
  const BoxIndex all_rows = index_of(outlines, 64, &LineBox::box);
  PageColumns columns{{}, gutters.boxes()};
  columns.gutters.insert(columns.gutters.end(), ruled.begin(), ruled.end());
  for (const LineStack& stack : blocks) {
    deadline.check();
    // A stack may run on from text of full width into a column. It is cut where the column starts.
    const bool forks = prose.any_in(stack.box, [&](int i) {
      return &blocks[i] != &stack && x_overlap(prose[i], stack.box) * 4 > prose[i].width() * 3;
    });
    bool was_in_column = false;
    for (const int row : stack.lines) {
      const int y = outlines[row].box.centre().y;
      const bool in_column =
          forks && gutters.any_in(
                       Box{stack.box.left, y, stack.box.right, y + 1}.grown(-4 * stack.height, 0));
      if (row == stack.lines[0] || in_column != was_in_column ||
          changes_columns(gutters, columns.blocks.back().back().outline.box, all_rows[row]) ||
          skips_a_row(all_rows, columns.blocks.back().back().outline.box, all_rows[row]))
        columns.blocks.emplace_back();
      columns.blocks.back().push_back(std::move(rows[row]));
      was_in_column = in_column;
    }
  }
  absorb_inner_rows(columns.blocks);
  return columns;
}

}  // namespace recto
