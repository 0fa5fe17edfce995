// Stacks: lines that follow one another down a column with no fork or join.
#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/steps.hpp"

namespace recto {
namespace {

// The lines next to `from` below it (1) or above it (-1), with nothing between, nearest first.
std::vector<int> vertical_neighbours(std::span<const LineBox> lines, const BoxIndex& index,
                                     int from, int direction) {
  const LineBox& line = lines[from];
  const int middle = line.box.centre().y;
  const int reach = line.height() * (line.tabular ? 4 : 3);
  Box zone = line.box.grown(-std::min(line.height() / 3, line.box.width() / 4), 0);
  zone.top = direction > 0 ? middle : middle - reach;
  zone.bottom = zone.top + reach;
  const auto distance = [&](int i) { return (lines[i].box.centre().y - middle) * direction; };
  std::vector<int> near;
  index.for_each_in(zone, [&](int i) {
    if (distance(i) * 2 > std::min(line.height(), lines[i].height())) near.push_back(i);
  });
  sort_by(near, [&](int i) { return std::pair(distance(i), i); });
  std::vector<int> seen;
  for (const int i : near) {
    const bool hidden = std::any_of(seen.begin(), seen.end(), [&](int nearer) {
      return x_overlap(lines[nearer].box, lines[i].box) > 0 ||
             distance(i) - distance(nearer) > line.height() * 3 / 4;
    });
    if (!hidden) seen.push_back(i);
  }
  return seen;
}

bool continues(const LineBox& upper, const LineBox& lower, const BoxIndex& horizontal_rules) {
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
  return !horizontal_rules.any_in({middle, upper.box.bottom + low / 8, middle + 1, lower.box.top});
}

LineStack stack_of(std::span<const LineBox> lines, std::vector<int> members) {
  LineStack stack;
  sort_by(members, [&](int i) { return lines[i].baseline(); });
  std::vector<int> heights;
  std::vector<int> widths;
  for (const int i : members) {
    stack.box = united(stack.box, lines[i].box);
    heights.push_back(lines[i].height());
    widths.push_back(lines[i].box.width());
  }
  stack.height = median(heights);
  int full = 0;
  for (size_t i = 0; i < widths.size(); ++i) {
    const int beside =
        std::max(widths[i > 0 ? i - 1 : i], widths[std::min(i + 1, widths.size() - 1)]);
    full += widths[i] >= 8 * stack.height && widths[i] * 3 >= beside * 2 ? 1 : 0;
  }
  stack.prose = full >= 3 && full * 2 >= int(widths.size());
  stack.lines = std::move(members);
  return stack;
}

// Two or three lines are prose if they have the width and place of a column elsewhere on the page.
void promote_short_prose(std::vector<LineStack>& stacks) {
  std::vector<Box> columns;
  for (const LineStack& stack : stacks) {
    if (stack.prose && stack.lines.size() >= 6) columns.push_back(stack.box);
  }
  if (columns.size() < 2) return;
  for (LineStack& stack : stacks) {
    if (stack.lines.size() < 2 || stack.box.width() < 7 * stack.height) continue;
    stack.prose |= std::any_of(columns.begin(), columns.end(), [&](const Box& column) {
      return std::abs(column.left - stack.box.left) <= stack.height &&
             std::abs(column.right - stack.box.right) <= stack.height;
    });
  }
}

}  // namespace

std::vector<LineStack> find_stacks(std::span<const LineBox> lines,
                                   const BoxIndex& horizontal_rules) {
  const BoxIndex index = index_of(lines, 64, &LineBox::box);
  DisjointSets sets(lines.size());
  for (int i = 0; i < int(lines.size()); ++i) {
    const std::vector<int> below = vertical_neighbours(lines, index, i, 1);
    if (below.size() != 1 || vertical_neighbours(lines, index, below[0], -1) != std::vector<int>{i})
      continue;
    if (continues(lines[i], lines[below[0]], horizontal_rules)) sets.join(i, below[0]);
  }
  std::vector<LineStack> stacks;
  for (std::vector<int>& members : sets.sets())
    stacks.push_back(stack_of(lines, std::move(members)));
  promote_short_prose(stacks);
  return stacks;
}

}  // namespace recto
