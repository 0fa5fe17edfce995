// Finds tables: by their grid of rules, or by rows with wide gaps in them.

#include <algorithm>

#include "base/integer.hpp"
#include "structure/steps.hpp"

namespace recto {
namespace {

// Around each set of rules that meet to make a grid of several cells each way.
std::vector<Box> ruled_areas(const RuleIndex& rules) {
  std::vector<Box> boxes = rules.horizontal.boxes();
  const int horizontals = int(boxes.size());
  boxes.insert(boxes.end(), rules.vertical.boxes().begin(), rules.vertical.boxes().end());
  constexpr int slack = 6;
  DisjointSets sets(boxes.size());
  for (int i = 0; i < int(boxes.size()); ++i) {
    rules.horizontal.for_each_in(boxes[i].grown(slack, slack),
                                 [&](int other) { sets.join(i, other); });
    rules.vertical.for_each_in(boxes[i].grown(slack, slack),
                               [&](int other) { sets.join(i, horizontals + other); });
  }
  std::vector<Box> areas;
  for (const std::vector<int>& set : sets.sets()) {
    Box area;
    for (const int i : set) area = united(area, boxes[i]);
    // The length of the rules that are not its frame.
    const Box inside = area.grown(-area.width() / 25 - slack, -area.height() / 25 - slack);
    int64_t across = 0;
    int64_t down = 0;
    for (const int i : set) {
      const Box part = intersection(boxes[i], inside);
      (i < horizontals ? across : down) += i < horizontals ? part.width() : part.height();
    }
    if (across * 3 > area.width() * 2 && down * 3 > area.height() * 2) areas.push_back(area);
  }
  return areas;
}

// The rules of a newspaper make a grid too.
bool holds_columns_of_prose(std::span<const LineBox> lines, const RuleIndex& rules) {
  size_t prose = 0;
  for (const LineStack& stack : find_stacks(lines, rules.horizontal)) {
    if (stack.prose && stack.lines.size() >= 8) prose += stack.lines.size();
  }
  return prose * 5 > lines.size();
}

}  // namespace

std::vector<Region> take_ruled_tables(std::vector<LineBox>& lines, const RuleIndex& rules) {
  constexpr int taken = -1;
  const BoxIndex index = index_of(std::span<const LineBox>(lines));
  std::vector<Region> tables;
  for (const Box& area : ruled_areas(rules)) {
    std::vector<int> inside;
    index.for_each_in(area, [&](int i) {
      if (lines[i].id != taken && area.contains(lines[i].box.centre())) inside.push_back(i);
    });
    std::sort(inside.begin(), inside.end());
    std::vector<LineBox> cells;
    cells.reserve(inside.size());
    for (const int i : inside) cells.push_back(lines[i]);
    if (cells.size() < 4 || holds_columns_of_prose(cells, rules)) continue;
    std::optional<Region> table = as_table(rows_of_one_column(cells, rules.vertical), rules);
    if (!table) continue;
    tables.push_back(std::move(*table));
    for (const int i : inside) lines[i].id = taken;
  }
  std::erase_if(lines, [](const LineBox& line) { return line.id == taken; });
  return tables;
}

// A table may have a row or two in it that is not split: a heading, or the rest of a cell.
size_t table_length(std::span<const Row> rows) {
  if (!rows[0].outline.tabular) return 0;
  size_t last = 0;
  for (size_t i = 1; i < rows.size() && i <= last + 3; ++i) {
    if (rows[i].outline.tabular) last = i;
  }
  if (last == 0) return 0;
  const auto pitch = [&](size_t i) {
    return rows[i].outline.baseline() - rows[i - 1].outline.baseline();
  };
  size_t end = last + 1;
  while (end < rows.size() && continues_row(pitch(end), pitch(last)) &&
         rows[end].outline.box.width() * 3 < rows[last].outline.box.width() * 2)
    ++end;
  return end;
}

}  // namespace recto
