#include "structure/order.hpp"

#include <algorithm>
#include <numeric>

#include "base/integer.hpp"

namespace recto {
namespace {

// The work grows with the square of the blocks. More than this are scattered words anyway.
constexpr size_t most_blocks = 1500;

// For each block, the column gaps that it has beside it on its right (1) or left (-1).
std::vector<std::vector<int>> gaps_beside(std::span<const Box> blocks, std::span<const Box> gaps,
                                          int side) {
  std::vector<std::vector<int>> beside(blocks.size());
  for (size_t b = 0; b < blocks.size(); ++b) {
    for (int g = 0; g < int(gaps.size()); ++g) {
      const bool along =
          y_overlap(blocks[b], gaps[g]) * 2 > std::min(blocks[b].height(), gaps[g].height());
      const int clear = side > 0 ? gaps[g].left - blocks[b].right : blocks[b].left - gaps[g].right;
      if (along && clear * 8 > -blocks[b].width()) beside[b].push_back(g);
    }
  }
  return beside;
}

// For each block, how far it is to the one above it.
std::vector<int> headroom_of(std::span<const Box> blocks) {
  std::vector<int> headroom(blocks.size(), INT32_MAX);
  for (size_t i = 0; i < blocks.size(); ++i) {
    for (const Box& other : blocks) {
      if (other.top < blocks[i].top && x_overlap(other, blocks[i]) > 0)
        headroom[i] = std::min(headroom[i], blocks[i].top - other.bottom);
    }
  }
  return headroom;
}

bool share_one(const std::vector<int>& a, const std::vector<int>& b) {
  return std::any_of(a.begin(), a.end(),
                     [&](int gap) { return std::binary_search(b.begin(), b.end(), gap); });
}

}  // namespace

std::vector<int> reading_order(std::span<const Box> blocks, std::span<const Box> column_gaps) {
  std::vector<int> waiting(blocks.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  sort_by(waiting, [&](int i) { return std::pair(blocks[i].top, blocks[i].left); });
  if (blocks.size() > most_blocks) return waiting;

  const auto on_right = gaps_beside(blocks, column_gaps, 1);
  const auto on_left = gaps_beside(blocks, column_gaps, -1);
  // A caption or a note, alone in the margin of a tall block, is read after that block.
  const std::vector<int> headroom = headroom_of(blocks);
  const auto floats_beside = [&](int note, int block) {
    const Box& a = blocks[note];
    const Box& b = blocks[block];
    return a.height() * 5 < b.height() && y_overlap(a, b) * 2 >= a.height() &&
           x_overlap(a, b) <= 0 && std::min(headroom[note], a.top - b.top) * 3 > b.height();
  };
  std::vector<bool> floats(blocks.size());
  for (const int note : waiting) {
    floats[note] = std::any_of(waiting.begin(), waiting.end(),
                               [&](int block) { return floats_beside(note, block); });
  }
  const auto precedes = [&](int first, int second) {
    if (floats[first] && x_overlap(blocks[first], blocks[second]) <= 0) return false;
    if (floats_beside(second, first)) return true;
    if (share_one(on_right[first], on_left[second])) return true;
    if (share_one(on_left[first], on_right[second])) return false;
    const Box& a = blocks[first];
    const Box& b = blocks[second];
    const int across = x_overlap(a, b);
    const bool level = y_overlap(a, b) * 2 > std::min(a.height(), b.height());
    if (level && across * 2 < std::min(a.width(), b.width())) return a.centre().x < b.centre().x;
    return across > 0 && a.top < b.top;
  };

  std::vector<int> blockers(blocks.size());
  for (const int a : waiting) {
    for (const int b : waiting) blockers[b] += a != b && precedes(a, b) ? 1 : 0;
  }
  // The highest block that nothing must precede; where the rules go round in a circle, the one
  // with least against it.
  std::vector<int> order;
  while (!waiting.empty()) {
    const auto next = std::min_element(waiting.begin(), waiting.end(),
                                       [&](int a, int b) { return blockers[a] < blockers[b]; });
    order.push_back(*next);
    waiting.erase(next);
    for (const int b : waiting) blockers[b] -= precedes(order.back(), b) ? 1 : 0;
  }
  return order;
}

}  // namespace recto
