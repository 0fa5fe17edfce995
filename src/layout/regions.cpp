#include "layout/regions.hpp"

#include <algorithm>

#include "base/integer.hpp"
#include "layout/column_gaps.hpp"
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
  if (last == first) return first;
  const auto pitch = [&](size_t i) {
    return rows[stack[i]].baseline - rows[stack[i - 1]].baseline;
  };
  const int row_pitch = pitch(last);
  const int width = rows[stack[last]].box.width();
  size_t end = last + 1;
  while (end < stack.size() && is_run_on(pitch(end), row_pitch) &&
         rows[stack[end]].box.width() * 3 < width * 2)
    ++end;
  return end;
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

  [[nodiscard]] std::vector<int> from_the_top() const {
    std::vector<int> order(rows_.size());
    std::iota(order.begin(), order.end(), 0);
    sort_by(order, [&](int i) { return rows_[i].box.centre().y; });
    return order;
  }

  [[nodiscard]] Region region_of(std::span<const int> stack) const {
    Region region{{}, false, {{}}};
    for (const int row : stack) {
      region.box = united(region.box, rows_[row].box);
      Row& entries = region.paragraphs[0].emplace_back();
      for (const int piece : members_[row]) entries.push_back({piece, {}});
    }
    return region;
  }

 private:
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

// All that is at one height is one row.
Arranger in_rows(std::span<const Piece> pieces, const RuleGrids& rules) {
  std::vector<Stack> singles;
  for (int i = 0; i < int(pieces.size()); ++i)
    singles.push_back({{i}, pieces[i].box, pieces[i].height()});
  return {pieces, find_rows(pieces, singles, {}, rules.upright), rules};
}

std::vector<Region> in_one_column(std::span<const Piece> pieces, const RuleGrids& rules,
                                  bool tables) {
  const Arranger arranger = in_rows(pieces, rules);
  std::vector<Region> regions;
  arranger.add_regions(arranger.from_the_top(), tables, regions);
  return regions;
}

std::vector<Piece> selection(std::span<const Piece> pieces, const std::vector<int>& chosen) {
  std::vector<Piece> selected;
  selected.reserve(chosen.size());
  for (const int i : chosen) selected.push_back(pieces[i]);
  return selected;
}

// From the numbers of a selection back to those of all the pieces.
void renumber(Region& region, const std::vector<int>& chosen) {
  for (std::vector<Row>& paragraph : region.paragraphs) {
    for (Row& row : paragraph) {
      for (Entry& entry : row) entry.piece = chosen[entry.piece];
    }
  }
}

// The rules of a newspaper make a grid too.
bool holds_columns_of_prose(std::span<const Piece> pieces, const RuleGrids& rules) {
  size_t prose = 0;
  for (const Stack& stack : find_stacks(pieces, rules.level)) {
    if (stack.prose && stack.pieces.size() >= 8) prose += stack.pieces.size();
  }
  return prose * 5 > pieces.size();
}

// A stack may run on from text of full width into a column. It is cut where the column starts.
std::vector<std::vector<int>> cut_at_columns(std::span<const Piece> rows, const Stack& stack,
                                             const Grid& gaps) {
  std::vector<std::vector<int>> parts;
  bool was_in_column = false;
  for (const int row : stack.pieces) {
    const int y = rows[row].box.centre().y;
    const bool in_column =
        gaps.any_in(Box{stack.box.left, y, stack.box.right, y + 1}.grown(-4 * stack.height, 0));
    if (parts.empty() || in_column != was_in_column) parts.emplace_back();
    parts.back().push_back(row);
    was_in_column = in_column;
  }
  return parts;
}

// Takes out of `pieces` those that lie in a ruled grid, as tables.
std::vector<Region> take_ruled_tables(std::span<const Piece> pieces, const RuleGrids& rules,
                                      std::vector<int>& rest) {
  const Grid grid = grid_of(pieces);
  std::vector<bool> taken(pieces.size());
  std::vector<Region> tables;
  for (const Box& area : ruled_areas(rules)) {
    std::vector<int> inside;
    grid.for_each_in(area, [&](int i) {
      if (!taken[i] && area.contains(pieces[i].box.centre())) inside.push_back(i);
    });
    std::sort(inside.begin(), inside.end());
    const std::vector<Piece> cells = selection(pieces, inside);
    if (cells.size() < 4 || holds_columns_of_prose(cells, rules)) continue;
    const Arranger arranger = in_rows(cells, rules);
    Region table = arranger.region_of(arranger.from_the_top());
    table.table = place_in_table(cells, rules, table.paragraphs[0]);
    if (!table.table) continue;
    renumber(table, inside);
    tables.push_back(std::move(table));
    for (const int i : inside) taken[i] = true;
  }
  for (int i = 0; i < int(pieces.size()); ++i) {
    if (!taken[i]) rest.push_back(i);
  }
  return tables;
}

std::vector<Region> in_columns(std::span<const Piece> all, const RuleGrids& rules, bool tables) {
  std::vector<int> rest;
  std::vector<Region> ruled = take_ruled_tables(all, rules, rest);
  const std::vector<Piece> pieces = selection(all, rest);
  const std::vector<Stack> stacks = find_stacks(pieces, rules.level);
  const std::vector<Box> walls = find_column_gaps(pieces, stacks, rules.level, Sides::both_prose);
  const Arranger arranger(pieces, find_rows(pieces, stacks, walls, rules.upright), rules);
  // What stands beside prose and was not read across with it is a column too: a side bar.
  const std::vector<Stack> blocks = find_stacks(arranger.rows(), rules.level);
  const Grid gaps(find_column_gaps(arranger.rows(), blocks, rules.level, Sides::either_prose), 256);
  const Grid prose = grid_of(blocks, 256, [](const Stack& s) { return s.prose ? s.box : Box{}; });
  std::vector<Region> regions;
  for (const Stack& stack : blocks) {
    bool forks = false;
    prose.for_each_in(stack.box, [&](int i) {
      forks |= &blocks[i] != &stack && x_overlap(prose[i], stack.box) * 4 > prose[i].width() * 3;
    });
    for (const auto& part : forks ? cut_at_columns(arranger.rows(), stack, gaps)
                                  : std::vector<std::vector<int>>{stack.pieces})
      arranger.add_regions(part, tables, regions);
  }
  for (Region& region : regions) renumber(region, rest);
  std::move(ruled.begin(), ruled.end(), std::back_inserter(regions));

  std::vector<Box> boxes;
  boxes.reserve(regions.size());
  for (const Region& region : regions) boxes.push_back(region.box);
  std::vector<Region> ordered;
  for (const int i : reading_order(boxes, gaps.boxes())) ordered.push_back(std::move(regions[i]));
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
