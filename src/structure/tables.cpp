// Finds tables, by their grid of rules or by rows with wide gaps in them, and then their cells.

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
  std::vector<Box> areas;
  for (const std::vector<int>& set : BoxIndex(boxes, 64).clusters(slack)) {
    const Box area = box_around(set, [&](int i) { return boxes[i]; });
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

// Whether a line at `pitch` under another is too close to it to start a row.
bool continues_row(int pitch, int row_pitch) { return pitch * 6 < row_pitch * 5; }

// The x of each border between columns: a place that many rows have a gap at, and few cross.
std::vector<int> column_borders(std::span<const Row> rows) {
  std::vector<std::pair<int, int>> edges;  // Each x, and the change there in the count of cells.
  for (const Row& row : rows) {
    if (row.lines.size() < 2) continue;
    for (const LineBox& line : row.lines) {
      edges.emplace_back(line.box.left, 1);
      edges.emplace_back(line.box.right, -1);
    }
  }
  std::sort(edges.begin(), edges.end());

  // A border is at a deep minimum of the count of cells that cover each x.
  std::vector<int> borders;
  int cover = 0;
  int peak = 0;
  int floor = 0;
  int floor_x = 0;
  for (size_t i = 0; i < edges.size(); ++i) {
    cover += edges[i].second;
    if (cover < floor && i + 1 < edges.size()) {
      floor = cover;
      floor_x = (edges[i].first + edges[i + 1].first) / 2;
    }
    const bool past_valley =
        floor * 3 <= peak && floor * 3 <= cover && cover > floor && peak > floor;
    if (past_valley) borders.push_back(floor_x);
    if (past_valley || cover > peak) peak = floor = cover;
  }
  return borders;
}

Box box_of(const Row& row) { return box_around(row.lines, &LineBox::box); }

// For each line, whether it holds only the rest of some cells: it is sparse, and set closer to the
// line above than rows are.
std::vector<bool> continuation_rows(std::span<const Row> rows, size_t full) {
  const auto pitch = [&](size_t i) {
    return rows[i].lines[0].baseline() - rows[i - 1].lines[0].baseline();
  };
  const auto is_sparse = [&](size_t i) { return rows[i].lines.size() * 2 <= full; };
  std::vector<int> pitches;
  for (size_t i = 1; i < rows.size(); ++i) {
    if (!is_sparse(i)) pitches.push_back(pitch(i));
  }
  const int usual = median(pitches);
  std::vector<bool> flags{false};
  for (size_t i = 1; i < rows.size(); ++i)
    flags.push_back(is_sparse(i) && continues_row(pitch(i), usual));
  return flags;
}

// The x of each rule between the text's edges that runs past most of its lines.
std::vector<int> ruled_borders(const BoxIndex& vertical_rules, std::span<const Row> rows) {
  const Box table = box_around(rows, box_of);
  std::vector<int> crossings;
  for (const Row& row : rows) {
    const int y = box_of(row).centre().y;
    vertical_rules.for_each_in({table.left, y, table.right, y + 1},
                               [&](int i) { crossings.push_back(vertical_rules[i].left); });
  }
  std::sort(crossings.begin(), crossings.end());
  const int apart = box_of(rows[0]).height() / 2;
  std::vector<int> borders;
  for (size_t first = 0, last = 1; first < crossings.size(); first = last++) {
    while (last < crossings.size() && crossings[last] - crossings[last - 1] <= apart) ++last;
    if ((last - first) * 2 > rows.size()) borders.push_back(crossings[(first + last) / 2]);
  }
  return borders;
}

// Where most rows are ruled off, lines with no rule between them are one row of wrapped cells.
std::vector<int> row_numbers(const BoxIndex& horizontal_rules, std::span<const Row> rows) {
  std::vector<bool> ruled{true};
  size_t full = 0;
  for (const Row& row : rows) full = std::max(full, row.lines.size());
  int rules = 0;
  int unruled_full_rows = 0;
  for (size_t i = 1; i < rows.size(); ++i) {
    Box between = box_of(rows[i]);
    between.bottom = between.centre().y;
    between.top = box_of(rows[i - 1]).centre().y;
    ruled.push_back(horizontal_rules.any_in(between));
    rules += ruled.back() ? 1 : 0;
    unruled_full_rows +=
        !ruled.back() && rows[i].lines.size() == full && rows[i - 1].lines.size() == full ? 1 : 0;
  }
  const bool by_rules = rules >= 2 && unruled_full_rows * 2 < rules;
  const std::vector<bool> wrapped = continuation_rows(rows, full);
  std::vector<int> numbers;
  int number = -1;
  for (size_t i = 0; i < rows.size(); ++i)
    numbers.push_back(ruled[i] || !(by_rules || wrapped[i]) ? ++number : number);
  return numbers;
}

}  // namespace

std::vector<Region> take_ruled_tables(std::vector<LineBox>& lines, const RuleIndex& rules) {
  constexpr int taken = -1;
  const BoxIndex index = index_of(lines, 64, &LineBox::box);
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

std::optional<Region> as_table(std::span<const Row> rows, const RuleIndex& rules) {
  std::vector<int> borders = column_borders(rows);
  // Rules also show a column that is empty.
  std::vector<int> ruled = ruled_borders(rules.vertical, rows);
  if (!ruled.empty() && ruled.size() >= borders.size()) borders = std::move(ruled);
  if (borders.empty()) return {};
  const auto column_at = [&](int x) {
    return int(std::upper_bound(borders.begin(), borders.end(), x) - borders.begin());
  };
  const std::vector<int> numbers = row_numbers(rules.horizontal, rows);
  Region table{{}, true, {{}}};
  for (size_t i = 0; i < rows.size(); ++i) {
    table.box = united(table.box, rows[i].outline.box);
    for (LineBox& line : table.paragraphs[0].emplace_back(rows[i]).lines) {
      const Box& box = line.box;
      const int slack = std::min(box.height(), box.width() / 2);
      const int first = column_at(box.left + slack);
      line.slot = {numbers[i], first,
                   column_at(std::max(box.right - slack, box.left + slack)) - first + 1};
    }
  }
  return table;
}

}  // namespace recto
