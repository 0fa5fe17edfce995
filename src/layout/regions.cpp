#include "layout/regions.hpp"

#include <algorithm>

#include "base/integer.hpp"
#include "layout/order.hpp"
#include "layout/paragraphs.hpp"
#include "layout/rows.hpp"
#include "layout/tables.hpp"

namespace recto {
namespace {

Box mirrored(const Box& box) { return {-box.right, box.top, -box.left, box.bottom}; }

// A row as one piece. A bullet or a number just before a line does not make it a table's.
Piece piece_of(std::span<const Piece> pieces, const std::vector<int>& row,
               const Grid& upright_rules) {
  Piece whole;
  const Piece& widest = pieces[*std::max_element(row.begin(), row.end(), [&](int a, int b) {
    return pieces[a].box.width() < pieces[b].box.width();
  })];
  whole = widest;
  whole.box.left = pieces[row.front()].box.left;
  whole.box.right = std::max(whole.box.right, pieces[row.back()].box.right);
  for (size_t i = 1; i < row.size(); ++i) {
    const Box& before = pieces[row[i - 1]].box;
    const Box& after = pieces[row[i]].box;
    const Box gap{before.right, before.top, after.left, before.bottom};
    const bool marker = i == 1 && before.width() * 2 <= 3 * widest.height() &&
                        after.width() > 8 * widest.height() && gap.width() < 3 * widest.height();
    const bool close = marker || (gap.width() * 3 < widest.height() * 2);
    whole.tabular |= !close || upright_rules.any_in(gap);
  }
  return whole;
}

// The end of the table that starts at `first`, which is `first` if none does. A table may have
// a line or two in it that is not split: a heading, or the rest of a cell.
size_t table_end(std::span<const Piece> rows, std::span<const int> stack, size_t first) {
  if (!rows[stack[first]].tabular) return first;
  size_t last = first;
  for (size_t i = first + 1; i < stack.size() && i <= last + 3; ++i) {
    if (rows[stack[i]].tabular) last = i;
  }
  return last > first ? last + 1 : first;
}

class Arranger {
 public:
  Arranger(std::span<const Piece> pieces, std::vector<std::vector<int>> members,
           const RuleGrids& rules)
      : pieces_(pieces), members_(std::move(members)), rules_(rules) {
    for (const std::vector<int>& row : members_)
      rows_.push_back(piece_of(pieces, row, rules.upright));
  }

  [[nodiscard]] std::span<const Piece> rows() const { return rows_; }

  void add_regions(std::span<const int> stack, bool tables, std::vector<Region>& regions) const {
    size_t text = 0;
    for (size_t i = 0; tables && i < stack.size(); ++i) {
      const size_t end = table_end(rows_, stack, i);
      if (end == i) continue;
      Region table = region_of(stack.subspan(i, end - i));
      table.table = place_in_table(pieces_, rules_, table.paragraphs[0]);
      if (table.table) {
        if (i > text) regions.push_back(text_of(stack.subspan(text, i - text)));
        regions.push_back(std::move(table));
        text = end;
      }
      i = end - 1;
    }
    if (text < stack.size()) regions.push_back(text_of(stack.subspan(text)));
  }

 private:
  [[nodiscard]] Region region_of(std::span<const int> stack) const {
    Region region{{}, false, {{}}};
    for (const int row : stack) {
      region.box = united(region.box, rows_[row].box);
      Row& entries = region.paragraphs[0].emplace_back();
      for (const int piece : members_[row]) entries.push_back({piece, {}});
    }
    return region;
  }

  [[nodiscard]] Region text_of(std::span<const int> stack) const {
    Region region = region_of(stack);
    std::vector<Row> lines = std::move(region.paragraphs[0]);
    region.paragraphs.clear();
    std::vector<Piece> shapes;
    for (const int row : stack) shapes.push_back(rows_[row]);
    const std::vector<bool> starts = paragraph_starts(shapes);
    for (size_t i = 0; i < lines.size(); ++i) {
      if (starts[i]) region.paragraphs.emplace_back();
      region.paragraphs.back().push_back(std::move(lines[i]));
    }
    return region;
  }

  std::span<const Piece> pieces_;
  std::vector<std::vector<int>> members_;
  const RuleGrids& rules_;
  std::vector<Piece> rows_;
};

std::vector<Region> in_one_column(std::span<const Piece> pieces, const RuleGrids& rules,
                                  bool tables) {
  std::vector<Stack> singles;
  for (int i = 0; i < int(pieces.size()); ++i)
    singles.push_back({{i}, pieces[i].box, pieces[i].height()});
  const Arranger arranger(pieces, find_rows(pieces, singles, {}), rules);
  std::vector<int> order(arranger.rows().size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int i) { return arranger.rows()[i].box.centre().y; });
  std::vector<Region> regions;
  arranger.add_regions(order, tables, regions);
  return regions;
}

std::vector<Region> in_columns(std::span<const Piece> pieces, const RuleGrids& rules, bool tables) {
  const std::vector<Stack> stacks = find_stacks(pieces, rules.level);
  std::vector<Box> gaps = find_column_gaps(pieces, stacks, rules.level);
  const Arranger arranger(pieces, find_rows(pieces, stacks, gaps), rules);
  std::vector<Region> regions;
  for (const Stack& stack : find_stacks(arranger.rows(), rules.level)) {
    arranger.add_regions(stack.pieces, tables, regions);
  }
  std::vector<Box> boxes;
  boxes.reserve(regions.size());
  for (const Region& region : regions) boxes.push_back(region.box);
  std::vector<Region> ordered;
  for (const int i : reading_order(boxes, gaps)) ordered.push_back(std::move(regions[i]));
  return ordered;
}

}  // namespace

std::vector<Region> find_regions(std::vector<Piece> pieces, const RuleGrids& rules,
                                 const RegionOptions& options) {
  const auto arrange = options.columns ? in_columns : in_one_column;
  if (!options.right_to_left) return arrange(pieces, rules, options.tables);

  // In a mirror, such a page reads from left to right.
  for (Piece& piece : pieces) piece.box = mirrored(piece.box);
  const auto flipped = [](const Grid& grid) { return grid_of(grid.boxes(), 256, mirrored); };
  std::vector<Region> regions =
      arrange(pieces, {flipped(rules.level), flipped(rules.upright)}, options.tables);
  for (Region& region : regions) region.box = mirrored(region.box);
  return regions;
}

}  // namespace recto
