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
                                      const BoxIndex& horizontal_rules, int prose_sides) {
  const BoxIndex index = index_of(lines, 64, &LineBox::box);
  std::vector<bool> is_prose(lines.size());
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

}  // namespace

PageColumns find_columns(std::span<const LineBox> lines, const RuleIndex& rules,
                         const Deadline& deadline) {
  const std::vector<LineStack> stacks = find_stacks(lines, rules.horizontal);
  std::vector<Row> rows = find_rows(
      lines, stacks, gutters_beside_prose(lines, stacks, rules.horizontal, 2), rules.vertical);
  deadline.check();
  std::vector<LineBox> outlines;
  outlines.reserve(rows.size());
  for (const Row& row : rows) outlines.push_back(row.outline);

  // What stands beside prose and was not read across with it is a column too: a side bar.
  const std::vector<LineStack> blocks = find_stacks(outlines, rules.horizontal);
  const BoxIndex gutters(gutters_beside_prose(outlines, blocks, rules.horizontal, 1), 256);
  const BoxIndex prose =
      index_of(blocks, 256, [](const LineStack& s) { return s.prose ? s.box : Box{}; });
  const BoxIndex all_rows = index_of(outlines, 64, &LineBox::box);
  PageColumns columns{{}, gutters.boxes()};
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
  return columns;
}

}  // namespace recto
