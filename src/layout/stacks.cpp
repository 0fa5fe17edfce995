#include "layout/stacks.hpp"

#include <algorithm>

#include "base/integer.hpp"

namespace recto {
namespace {

// The pieces that `from` can see straight below it (1) or above it (-1), nearest first.
std::vector<int> in_sight(std::span<const Piece> pieces, const Grid& grid, int from,
                          int direction) {
  const Piece& piece = pieces[from];
  const int middle = piece.box.centre().y;
  const int reach = piece.height() * (piece.tabular ? 4 : 3);
  Box zone = piece.box.grown(-std::min(piece.height() / 3, piece.box.width() / 4), 0);
  zone.top = direction > 0 ? middle : middle - reach;
  zone.bottom = zone.top + reach;
  const auto distance = [&](int i) { return (pieces[i].box.centre().y - middle) * direction; };
  std::vector<int> near;
  grid.for_each_in(zone, [&](int i) {
    if (distance(i) * 2 > std::min(piece.height(), pieces[i].height())) near.push_back(i);
  });
  sort_by(near, [&](int i) { return std::pair(distance(i), i); });
  std::vector<int> seen;
  for (const int i : near) {
    const bool hidden = std::any_of(seen.begin(), seen.end(), [&](int nearer) {
      return x_overlap(pieces[nearer].box, pieces[i].box) > 0 ||
             distance(i) - distance(nearer) > piece.height() * 3 / 4;
    });
    if (!hidden) seen.push_back(i);
  }
  return seen;
}

bool continues(const Piece& upper, const Piece& lower, const Grid& level_rules) {
  const auto [low, tall] = std::minmax({upper.height(), lower.height()});
  if (tall * 2 > low * 3) return false;
  if (upper.tabular || lower.tabular) return true;
  // An underline lies within the upper line's descent, and is short or shorter than it.
  const int middle =
      (std::max(upper.box.left, lower.box.left) + std::min(upper.box.right, lower.box.right)) / 2;
  return !level_rules.any_in({middle, upper.box.bottom + low / 8, middle + 1, lower.box.top});
}

Stack stack_of(std::span<const Piece> pieces, std::vector<int> members) {
  Stack stack;
  sort_by(members, [&](int i) { return pieces[i].baseline; });
  std::vector<int> heights;
  std::vector<int> widths;
  for (const int i : members) {
    stack.box = united(stack.box, pieces[i].box);
    heights.push_back(pieces[i].height());
    widths.push_back(pieces[i].box.width());
  }
  stack.height = median(heights);
  const int wide = std::max(percentile(widths, 85) * 2 / 3, 8 * stack.height);
  const auto full = std::count_if(widths.begin(), widths.end(), [&](int w) { return w >= wide; });
  stack.prose = full >= 3 && full * 5 >= int(widths.size()) * 2;
  stack.pieces = std::move(members);
  return stack;
}

// Grows `gap` up or down for as long as it is clear and has text beside it.
void extend(Box& gap, int direction, const Grid& grid, const Grid& level_rules, const Box& columns,
            int height) {
  const int step = std::max(height / 2, 1);
  Box slice = gap;
  for (int blank = 0; blank < 4 * height; blank += step) {
    slice.top = direction > 0 ? slice.bottom : slice.top - step;
    slice.bottom = slice.top + step;
    if (grid.any_in(slice) || level_rules.any_in(slice)) return;
    bool left = false;
    bool right = false;
    grid.for_each_in({columns.left, slice.top, columns.right, slice.bottom},
                     [&](int i) { (grid[i].left < gap.left ? left : right) = true; });
    if (!left && !right) continue;
    // A band of white right across the top parts the columns from a running head.
    if (direction < 0 && blank >= height * 3 / 2 &&
        !grid.any_in({columns.left, grid.extent().top, columns.right, slice.top - height * 3 / 2}))
      return;
    gap = united(gap, slice);
    blank = -step;
  }
}

}  // namespace

Grid grid_of(std::span<const Piece> pieces) {
  return grid_of(pieces, 64, [](const Piece& piece) { return piece.box; });
}

std::vector<Stack> find_stacks(std::span<const Piece> pieces, const Grid& level_rules) {
  const Grid grid = grid_of(pieces);
  DisjointSets sets(pieces.size());
  for (int i = 0; i < int(pieces.size()); ++i) {
    const std::vector<int> below = in_sight(pieces, grid, i, 1);
    if (below.size() != 1 || in_sight(pieces, grid, below[0], -1) != std::vector<int>{i}) continue;
    if (continues(pieces[i], pieces[below[0]], level_rules)) sets.join(i, below[0]);
  }
  std::vector<Stack> stacks;
  for (std::vector<int>& members : sets.sets())
    stacks.push_back(stack_of(pieces, std::move(members)));
  return stacks;
}

std::vector<Box> find_column_gaps(std::span<const Piece> pieces, std::span<const Stack> stacks,
                                  const Grid& level_rules) {
  const Grid grid = grid_of(pieces);
  const Grid prose = grid_of(stacks, 256, [](const Stack& s) { return s.prose ? s.box : Box{}; });
  std::vector<Box> gaps;
  for (const Stack& left : stacks) {
    if (!left.prose) continue;
    const Box zone{left.box.right, left.box.top, left.box.right + left.box.width(),
                   left.box.bottom};
    prose.for_each_in(zone, [&](int i) {
      const Stack& right = stacks[i];
      if (right.box.left <= left.box.centre().x || y_overlap(left.box, right.box) < left.height)
        return;
      // The narrowest place among the lines that face each other.
      Box gap{left.box.left, std::max(left.box.top, right.box.top), right.box.right,
              std::min(left.box.bottom, right.box.bottom)};
      for (const int p : left.pieces) {
        if (y_overlap(pieces[p].box, gap) > 0) gap.left = std::max(gap.left, pieces[p].box.right);
      }
      for (const int p : right.pieces) {
        if (y_overlap(pieces[p].box, gap) > 0) gap.right = std::min(gap.right, pieces[p].box.left);
      }
      gap.left = gap.width() > 2 * left.height ? gap.right - left.height : gap.centre().x;
      gap.right = gap.left + 1;
      const Box columns = united(left.box, right.box);
      extend(gap, 1, grid, level_rules, columns, left.height);
      gap.bottom = std::max(gap.bottom, gap.top + 1);
      extend(gap, -1, grid, level_rules, columns, left.height);
      gaps.push_back(gap);
    });
  }
  return gaps;
}

}  // namespace recto
