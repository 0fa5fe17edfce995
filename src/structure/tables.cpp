#include "structure/tables.hpp"

#include <algorithm>

#include "base/integer.hpp"

namespace recto {
namespace {

// The x of each border between columns: a place that many rows have a gap at, and few cross.
std::vector<int> column_borders(std::span<const Piece> pieces, const std::vector<Row>& lines) {
  struct Edge {
    int x;
    int change;
  };
  std::vector<Edge> edges;
  for (const Row& line : lines) {
    if (line.size() < 2) continue;
    for (const Entry& entry : line) {
      edges.push_back({pieces[entry.piece].box.left, 1});
      edges.push_back({pieces[entry.piece].box.right, -1});
    }
  }
  sort_by(edges, [](const Edge& edge) { return std::pair(edge.x, edge.change); });

  // A border is the floor of a valley in the count of cells that cover each x.
  std::vector<int> borders;
  int cover = 0;
  int peak = 0;
  int floor = 0;
  int floor_x = 0;
  for (size_t i = 0; i < edges.size(); ++i) {
    cover += edges[i].change;
    if (cover < floor && i + 1 < edges.size()) {
      floor = cover;
      floor_x = (edges[i].x + edges[i + 1].x) / 2;
    }
    const bool climbed_out =
        floor * 3 <= peak && floor * 3 <= cover && cover > floor && peak > floor;
    if (climbed_out) borders.push_back(floor_x);
    if (climbed_out || cover > peak) peak = floor = cover;
  }
  return borders;
}

Box box_of(std::span<const Piece> pieces, const Row& line) {
  Box box;
  for (const Entry& entry : line) box = united(box, pieces[entry.piece].box);
  return box;
}

// For each line, whether it holds only the rest of some cells: it is sparse, and set closer to the
// line above than rows are.
std::vector<bool> runs_on(std::span<const Piece> pieces, const std::vector<Row>& lines,
                          size_t full) {
  const auto pitch = [&](size_t i) {
    return pieces[lines[i][0].piece].baseline - pieces[lines[i - 1][0].piece].baseline;
  };
  const auto is_sparse = [&](size_t i) { return lines[i].size() * 2 <= full; };
  std::vector<int> pitches;
  for (size_t i = 1; i < lines.size(); ++i) {
    if (!is_sparse(i)) pitches.push_back(pitch(i));
  }
  const int usual = median(pitches);
  std::vector<bool> flags{false};
  for (size_t i = 1; i < lines.size(); ++i)
    flags.push_back(is_sparse(i) && is_run_on(pitch(i), usual));
  return flags;
}

// The x of each rule between the text's edges that runs past most of its lines.
std::vector<int> ruled_borders(std::span<const Piece> pieces, const Grid& upright_rules,
                               const std::vector<Row>& lines) {
  Box table;
  for (const Row& line : lines) table = united(table, box_of(pieces, line));
  std::vector<int> crossings;
  for (const Row& line : lines) {
    const int y = box_of(pieces, line).centre().y;
    upright_rules.for_each_in({table.left, y, table.right, y + 1},
                              [&](int i) { crossings.push_back(upright_rules[i].left); });
  }
  std::sort(crossings.begin(), crossings.end());
  const int apart = box_of(pieces, lines[0]).height() / 2;
  std::vector<int> borders;
  for (size_t first = 0, last = 1; first < crossings.size(); first = last++) {
    while (last < crossings.size() && crossings[last] - crossings[last - 1] <= apart) ++last;
    if ((last - first) * 2 > lines.size()) borders.push_back(crossings[(first + last) / 2]);
  }
  return borders;
}

// Where most rows are ruled off, lines with no rule between them are one row of wrapped cells.
std::vector<int> row_numbers(std::span<const Piece> pieces, const Grid& level_rules,
                             const std::vector<Row>& lines) {
  std::vector<bool> ruled{true};
  size_t full = 0;
  for (const Row& line : lines) full = std::max(full, line.size());
  int rules = 0;
  int unruled_full_rows = 0;
  for (size_t i = 1; i < lines.size(); ++i) {
    Box between = box_of(pieces, lines[i]);
    between.bottom = between.centre().y;
    between.top = box_of(pieces, lines[i - 1]).centre().y;
    ruled.push_back(level_rules.any_in(between));
    rules += ruled.back() ? 1 : 0;
    unruled_full_rows +=
        !ruled.back() && lines[i].size() == full && lines[i - 1].size() == full ? 1 : 0;
  }
  const bool by_rules = rules >= 2 && unruled_full_rows * 2 < rules;
  const std::vector<bool> wrapped = runs_on(pieces, lines, full);
  std::vector<int> numbers;
  int number = -1;
  for (size_t i = 0; i < lines.size(); ++i)
    numbers.push_back(ruled[i] || !(by_rules || wrapped[i]) ? ++number : number);
  return numbers;
}

}  // namespace

bool place_in_table(std::span<const Piece> pieces, const RuleGrids& rules,
                    std::vector<Row>& lines) {
  std::vector<int> borders = column_borders(pieces, lines);
  // Rules also show a column that is empty.
  std::vector<int> ruled = ruled_borders(pieces, rules.upright, lines);
  if (!ruled.empty() && ruled.size() >= borders.size()) borders = std::move(ruled);
  if (borders.empty()) return false;
  const auto column_at = [&](int x) {
    return int(std::upper_bound(borders.begin(), borders.end(), x) - borders.begin());
  };
  const std::vector<int> rows = row_numbers(pieces, rules.level, lines);
  for (size_t i = 0; i < lines.size(); ++i) {
    for (Entry& entry : lines[i]) {
      const Box& box = pieces[entry.piece].box;
      const int slack = std::min(box.height(), box.width() / 2);
      const int first = column_at(box.left + slack);
      entry.slot = {rows[i], first,
                    column_at(std::max(box.right - slack, box.left + slack)) - first + 1};
    }
  }
  return true;
}

}  // namespace recto
