#include "structure/stacks.hpp"

#include <algorithm>
#include <cstdlib>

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
  const bool running_head = (upper.box.left - lower.box.left) * 3 > lower.box.width() &&
                            std::abs(upper.box.right - lower.box.right) < tall &&
                            lower.box.top - upper.box.bottom > low * 3 / 4;
  if (running_head) return false;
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
  int full = 0;
  for (size_t i = 0; i < widths.size(); ++i) {
    const int beside =
        std::max(widths[i > 0 ? i - 1 : i], widths[std::min(i + 1, widths.size() - 1)]);
    full += widths[i] >= 8 * stack.height && widths[i] * 3 >= beside * 2 ? 1 : 0;
  }
  stack.prose = full >= 3 && full * 2 >= int(widths.size());
  stack.pieces = std::move(members);
  return stack;
}

// Two or three lines are prose if they are set to the measure of a column elsewhere on the page.
void promote_short_prose(std::vector<Stack>& stacks) {
  std::vector<Box> columns;
  for (const Stack& stack : stacks) {
    if (stack.prose && stack.pieces.size() >= 6) columns.push_back(stack.box);
  }
  if (columns.size() < 2) return;
  for (Stack& stack : stacks) {
    if (stack.pieces.size() < 2 || stack.box.width() < 7 * stack.height) continue;
    stack.prose |= std::any_of(columns.begin(), columns.end(), [&](const Box& column) {
      return std::abs(column.left - stack.box.left) <= stack.height &&
             std::abs(column.right - stack.box.right) <= stack.height;
    });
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
  promote_short_prose(stacks);
  return stacks;
}

}  // namespace recto
