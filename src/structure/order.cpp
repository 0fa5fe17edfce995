// Reading order: a topological sort of the blocks, by a relation between pairs of them.
#include <algorithm>
#include <numeric>

#include "base/integer.hpp"
#include "structure/regions.hpp"

namespace recto {
namespace {

class Precedence {
 public:
  Precedence(std::span<const Box> blocks, std::span<const Box> gutters, const Deadline& deadline)
      : boxes_({blocks.begin(), blocks.end()}, 64), blocks_(blocks.size()) {
    const BoxIndex index({gutters.begin(), gutters.end()}, 256);
    for (int i = 0; i < int(blocks.size()); ++i) {
      deadline.check_now_and_then(size_t(i));
      const Box& box = blocks[i];
      Surroundings& block = blocks_[i];
      block.rows = {boxes_.extent().left, box.top, boxes_.extent().right, box.bottom};
      const Box own_rows = block.rows;
      index.for_each_in(own_rows, [&](int g) {
        const Box& gutter = gutters[g];
        if (y_overlap(box, gutter) * 2 <= std::min(box.height(), gutter.height())) return;
        if ((box.left - gutter.right) * 8 > -box.width()) block.gutters_on_left.push_back(g);
        if ((gutter.left - box.right) * 8 <= -box.width()) return;
        block.gutters_on_right.push_back(g);
        block.rows = united(block.rows, gutter);
      });
      boxes_.for_each_in({box.left, boxes_.extent().top, box.right, box.top}, [&](int above) {
        block.gap_above = std::min(block.gap_above, box.top - blocks[above].bottom);
      });
      boxes_.for_each_in(own_rows, [&](int other) { block.is_note |= is_note_beside(i, other); });
    }
  }

  // Only blocks under it, level with it or beside the same gutter are looked at, so a page of
  // scattered words does not take the square of their number.
  template <typename Visit>
  void for_each_after(int first, const Visit& visit) const {
    const Box& box = boxes_[first];
    const Box& rows = blocks_[first].rows;
    boxes_.for_each_in(rows, [&](int second) {
      if (second != first && precedes(first, second)) visit(second);
    });
    boxes_.for_each_in({box.left, rows.bottom, box.right, boxes_.extent().bottom}, [&](int second) {
      if (boxes_[second].top >= rows.bottom && precedes(first, second)) visit(second);
    });
  }

 private:
  struct Surroundings {
    Box rows;  // Across the page, as tall as the block and the gutters on its right.
    std::vector<int> gutters_on_left;
    std::vector<int> gutters_on_right;
    int gap_above = INT32_MAX;  // To the block above.
    bool is_note = false;
  };

  // A caption or a note, alone in the margin of a tall block, is read after that block.
  [[nodiscard]] bool is_note_beside(int note, int block) const {
    const Box& a = boxes_[note];
    const Box& b = boxes_[block];
    return a.height() * 5 < b.height() && y_overlap(a, b) * 2 >= a.height() &&
           x_overlap(a, b) <= 0 &&
           std::min(blocks_[note].gap_above, a.top - b.top) * 3 > b.height();
  }

  [[nodiscard]] bool gutter_between(int left, int right) const {
    const std::vector<int>& gutters = blocks_[left].gutters_on_right;
    return std::ranges::find_first_of(gutters, blocks_[right].gutters_on_left) != gutters.end();
  }

  [[nodiscard]] bool precedes(int first, int second) const {
    const Box& a = boxes_[first];
    const Box& b = boxes_[second];
    const int across = x_overlap(a, b);
    if (blocks_[first].is_note && across <= 0) return false;
    if (is_note_beside(second, first) || gutter_between(first, second)) return true;
    if (gutter_between(second, first)) return false;
    const bool level = y_overlap(a, b) * 2 > std::min(a.height(), b.height());
    if (level && across * 2 < std::min(a.width(), b.width())) return a.centre().x < b.centre().x;
    return across > 0 && a.top < b.top;
  }

  BoxIndex boxes_;
  std::vector<Surroundings> blocks_;
};

}  // namespace

std::vector<int> reading_order(std::span<const Box> blocks, std::span<const Box> gutters,
                               const Deadline& deadline) {
  const Precedence precedence(blocks, gutters, deadline);
  std::vector<int> order(blocks.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int i) { return std::pair(blocks[i].top, blocks[i].left); });
  std::vector<int> predecessors(blocks.size());
  for (const int block : order) {
    deadline.check_now_and_then(size_t(block));
    precedence.for_each_after(block, [&](int later) { ++predecessors[later]; });
  }
  // Next is the highest block with no predecessor left; in a cycle, the one with fewest.
  for (auto place = order.begin(); place != order.end(); ++place) {
    deadline.check_now_and_then(size_t(place - order.begin()));
    auto next = std::find_if(place, order.end(), [&](int i) { return predecessors[i] == 0; });
    if (next == order.end())
      next =
          std::ranges::min_element(place, order.end(), {}, [&](int i) { return predecessors[i]; });
    std::rotate(place, next, next + 1);
    precedence.for_each_after(*place, [&](int later) { --predecessors[later]; });
  }
  return order;
}

}  // namespace recto
