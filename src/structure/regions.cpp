#include "structure/regions.hpp"

#include <algorithm>

#include "base/integer.hpp"
#include "structure/arranger.hpp"
#include "structure/column_gaps.hpp"
#include "structure/order.hpp"
#include "structure/rows.hpp"
#include "structure/ruled_tables.hpp"

namespace recto {
namespace {

Box mirrored(const Box& box) { return {-box.right, box.top, -box.left, box.bottom}; }

std::vector<Region> in_one_column(std::span<const Piece> pieces, const RuleGrids& rules,
                                  bool tables, const Deadline& deadline) {
  const Arranger arranger(pieces, rules);
  deadline.check();
  std::vector<Region> regions;
  arranger.add_regions(arranger.from_the_top(), tables, regions);
  return regions;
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

std::vector<Region> in_columns(std::span<const Piece> all, const RuleGrids& rules, bool tables,
                               const Deadline& deadline) {
  std::vector<int> rest;
  std::vector<Region> ruled = take_ruled_tables(all, rules, rest);
  const std::vector<Piece> pieces = selection(all, rest);
  deadline.check();
  const std::vector<Stack> stacks = find_stacks(pieces, rules.level);
  const std::vector<Box> walls = find_column_gaps(pieces, stacks, rules.level, Sides::both_prose);
  deadline.check();
  const Arranger arranger(pieces, find_rows(pieces, stacks, walls, rules.upright), rules);
  deadline.check();
  // What stands beside prose and was not read across with it is a column too: a side bar.
  const std::vector<Stack> blocks = find_stacks(arranger.rows(), rules.level);
  const Grid gaps(find_column_gaps(arranger.rows(), blocks, rules.level, Sides::either_prose), 256);
  const Grid prose = grid_of(blocks, 256, [](const Stack& s) { return s.prose ? s.box : Box{}; });
  std::vector<Region> regions;
  for (const Stack& stack : blocks) {
    deadline.check();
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
                                 const RegionOptions& options, const Deadline& deadline) {
  const auto arrange = options.columns ? in_columns : in_one_column;
  if (!options.right_to_left) return arrange(pieces, rules, options.tables, deadline);

  // In a mirror, such a page reads from left to right.
  for (Piece& piece : pieces) piece.box = mirrored(piece.box);
  const auto flipped = [](const Grid& grid) { return grid_of(grid.boxes(), 256, mirrored); };
  std::vector<Region> regions =
      arrange(pieces, {flipped(rules.level), flipped(rules.upright)}, options.tables, deadline);
  for (Region& region : regions) region.box = mirrored(region.box);
  return regions;
}

}  // namespace recto
