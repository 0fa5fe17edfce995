#include "structure/regions.hpp"

#include <algorithm>
#include <map>

#include "base/integer.hpp"
#include "base/transform.hpp"
#include "structure/steps.hpp"

namespace recto {
namespace {

struct UnorderedRegions {
  std::vector<Region> regions;
  std::vector<Box> gutters;
};

tables::InputLine table_input(const LineBox& line, const LineWords& text, bool mirrored) {
  tables::InputLine input{line.baseline(), line.ascent, text.shade, text.words};
  const Box& box = line.box;
  for (tables::InputWord& word : input.words) {
    const int from = mirrored ? box.width() - word.right : word.left;
    const int to = mirrored ? box.width() - word.left : word.right;
    word.left = line.is_turned_head ? box.left : box.left + from;
    word.right = line.is_turned_head ? box.right : box.left + to;
  }
  return input;
}

// The indices of the lines, by the column rules that they lie between. Those are too long to be
// a table's.
std::vector<std::vector<int>> ruled_columns(std::span<const LineBox> lines,
                                            const RuleIndex& rules) {
  std::vector<int> heights;
  for (const LineBox& line : lines) heights.push_back(line.height());
  const int least = 25 * median(std::move(heights));
  const auto is_short = [&](const Box& rule) { return rule.height() < least; };
  std::vector<Box> dividers;
  if (!is_short(rules.vertical.extent()))
    dividers = column_rules(rules, find_stacks(lines, rules.horizontal));
  std::erase_if(dividers, is_short);
  std::map<int, std::vector<int>> columns;  // By the x of the nearest rule on the left.
  for (int i = 0; i < int(lines.size()); ++i) {
    const Point centre = lines[i].box.centre();
    int left = INT32_MIN;
    for (const Box& rule : dividers) {
      if (rule.left < centre.x && centre.y >= rule.top && centre.y < rule.bottom)
        left = std::max(left, rule.left);
    }
    columns[left].push_back(i);
  }
  std::vector<std::vector<int>> groups;
  for (auto& [left, members] : columns) groups.push_back(std::move(members));
  return groups;
}

// Removes their lines from `lines`.
std::vector<Region> take_tables(std::vector<LineBox>& lines, std::span<const LineWords> words,
                                const RuleIndex& rules, bool mirrored, const Deadline& deadline) {
  constexpr int taken = -1;
  std::vector<Region> regions;
  for (const std::vector<int>& column : ruled_columns(lines, rules)) {
    std::vector<tables::InputLine> input;
    input.reserve(column.size());
    for (const int i : column) input.push_back(table_input(lines[i], words[lines[i].id], mirrored));
    for (tables::FoundTable& table : tables::find_tables(input, rules, deadline)) {
      Region& region = regions.emplace_back();
      std::vector<Row>& rows = region.paragraphs.emplace_back();
      for (const std::vector<tables::PlacedLine>& band : table.bands) {
        rows.emplace_back();
        for (const tables::PlacedLine& placed : band) {
          LineBox& line = lines[column[placed.line]];
          rows.back().lines.push_back(line);
          region.box = united(region.box, line.box);
          line.id = taken;
        }
      }
      region.table = std::move(table);
    }
  }
  std::erase_if(lines, [](const LineBox& line) { return line.id == taken; });
  return regions;
}

// A row or two that reach into the next column must not decide the order of a long block.
Box core_of(const Region& region) {
  std::vector<int> lefts;
  std::vector<int> rights;
  for (const std::vector<Row>& paragraph : region.paragraphs) {
    for (const Row& row : paragraph) {
      lefts.push_back(row.lines.front().box.left);
      rights.push_back(row.lines.back().box.right);
    }
  }
  if (lefts.size() < 15) return region.box;
  return {percentile(std::move(lefts), 7), region.box.top, percentile(std::move(rights), 90),
          region.box.bottom};
}

// No gutter or paragraph runs on through the place of a table.
BoxIndex with_table_edges(const BoxIndex& horizontal_rules, std::span<const Region> tables) {
  std::vector<Box> boxes = horizontal_rules.boxes();
  for (const Region& table : tables) {
    const Box box = core_of(table);
    for (const int y : {box.top, box.bottom - 1}) boxes.push_back({box.left, y, box.right, y + 1});
  }
  return {std::move(boxes), 64};
}

// The rows between one table and the next are a region.
std::vector<std::vector<Row>> cut_at_tables(std::vector<Row> rows, std::span<const Region> tables) {
  std::vector<std::vector<Row>> runs;
  ptrdiff_t passed = -1;
  for (Row& row : rows) {
    const auto is_above = [&](const Region& table) { return table.box.top < row.outline.box.top; };
    const ptrdiff_t count = std::ranges::count_if(tables, is_above);
    if (count > passed) runs.emplace_back();
    passed = std::max(passed, count);
    runs.back().push_back(std::move(row));
  }
  return runs;
}

std::vector<Box> cores_of(std::span<const Region> regions) {
  std::vector<Box> boxes;
  for (const Region& region : regions) boxes.push_back(core_of(region));
  return boxes;
}

// The regions of the lines that have these `turns`, in `frame`.
UnorderedRegions regions_of(std::vector<LineBox> lines, std::span<const LineWords> words, int turns,
                            const Transform& frame, const RuleIndex& page_rules,
                            const RegionOptions& options, const Deadline& deadline) {
  std::erase_if(lines, [&](const LineBox& line) { return line.quarter_turns != turns; });
  if (lines.empty()) return {};
  for (LineBox& line : lines) line.box = frame(line.box);
  RuleIndex rules{index_of(page_rules.horizontal.boxes(), 64, frame),
                  index_of(page_rules.vertical.boxes(), 64, frame)};
  if (turns % 2 == 1) std::swap(rules.horizontal, rules.vertical);
  std::vector<Region> tables;
  if (options.tables) tables = take_tables(lines, words, rules, options.right_to_left, deadline);
  if (!tables.empty()) rules.horizontal = with_table_edges(rules.horizontal, tables);
  PageColumns columns;
  if (options.columns) {
    columns = find_columns(lines, cores_of(tables), rules, deadline);
  } else {
    columns.blocks = cut_at_tables(rows_of_one_column(lines, rules.vertical), tables);
  }
  UnorderedRegions found{{}, std::move(columns.gutters)};
  for (const std::vector<Row>& rows : columns.blocks) found.regions.push_back(as_paragraphs(rows));
  std::ranges::move(tables, std::back_inserter(found.regions));
  return found;
}

// The head of a narrow column is often set sideways. It is arranged as an upright line just above
// the column's first cell, so that it joins the table.
void set_column_heads_upright(std::vector<LineBox>& lines, const BoxIndex& upright) {
  for (LineBox& head : lines) {
    const Box box = head.box;
    if (head.quarter_turns % 2 == 0 || box.height() > 15 * box.width()) continue;
    const int under = upright.nearest_in(
        {box.left - box.width(), box.bottom, box.right + box.width(), box.bottom + 4 * box.width()},
        [&](int i) { return upright[i].top; });
    if (under < 0 || lines[under].box.width() > 5 * lines[under].height()) continue;
    const LineBox& cell = lines[under];
    const int bottom = cell.box.top - cell.height() / 2;
    head = {head.id, {box.left, bottom - cell.height(), box.right, bottom}, cell.ascent};
    head.is_turned_head = true;
  }
}

}  // namespace

std::vector<Region> find_regions(std::vector<LineBox> lines, std::span<const LineWords> words,
                                 const RuleIndex& rules, const RegionOptions& options,
                                 const Deadline& deadline) {
  const BoxIndex upright = index_of(
      lines, 64, [](const LineBox& line) { return line.quarter_turns == 0 ? line.box : Box{}; });
  if (options.tables) set_column_heads_upright(lines, upright);
  // A right-to-left page is mirrored, so that the same code orders it.
  const Transform mirror{.xx = options.right_to_left ? -Transform::one : Transform::one};
  UnorderedRegions page = regions_of(lines, words, 0, mirror, rules, options, deadline);

  // Regions are ordered in groups. An upright region is a group of its own. Turned ones
  // are ordered in their own frame first, and stay together while no upright text is among them.
  std::vector<Box> groups = cores_of(page.regions);
  std::vector<std::vector<Region>> members;
  for (Region& region : page.regions) members.emplace_back().push_back(std::move(region));
  for (const int turns : {1, 2, 3}) {
    const Transform frame = quarter_turns(turns, {}).then(mirror);
    UnorderedRegions turned = regions_of(lines, words, turns, frame, rules, options, deadline);
    Box group;
    for (const int i : reading_order(cores_of(turned.regions), turned.gutters, deadline)) {
      const Box box = frame.inverse()(turned.regions[i].box);
      if (group.empty() || upright.any_in(united(group, box))) {
        groups.emplace_back();
        members.emplace_back();
        group = {};
      }
      group = united(group, box);
      groups.back() = mirror(group);
      members.back().push_back(std::move(turned.regions[i]));
    }
  }
  std::vector<Region> ordered;
  for (const int i : reading_order(groups, page.gutters, deadline))
    std::ranges::move(members[i], std::back_inserter(ordered));
  read_insets_after_columns(ordered);
  return ordered;
}

}  // namespace recto
