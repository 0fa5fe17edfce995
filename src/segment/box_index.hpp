// A spatial index of boxes, on a uniform grid.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "base/geometry.hpp"

namespace recto {

class BoxIndex {
 public:
  // `pitch` is about the size of a typical box. Empty boxes are never found.
  BoxIndex(std::vector<Box> boxes, int pitch);

  [[nodiscard]] const Box& operator[](int index) const { return boxes_[index]; }
  [[nodiscard]] const std::vector<Box>& boxes() const { return boxes_; }

  // Calls visit(index) once for each box that meets `zone`.
  template <typename Visit>
  void for_each_in(const Box& zone, const Visit& visit) const {
    const Box range = squares_of(zone);
    for (int y = range.top; y < range.bottom; ++y) {
      for (int x = range.left; x < range.right; ++x) {
        const int square = y * columns_ + x;
        for (int i = starts_[square]; i < starts_[square + 1]; ++i) {
          const Box& box = boxes_[members_[i]];
          // A box in several squares is reported from the first of them.
          const bool first = (x == range.left || box.left >= extent_.left + (x << shift_)) &&
                             (y == range.top || box.top >= extent_.top + (y << shift_));
          if (first && intersects(box, zone)) visit(members_[i]);
        }
      }
    }
  }

  [[nodiscard]] bool any_in(const Box& zone) const {
    bool found = false;
    for_each_in(zone, [&](int) { found = true; });
    return found;
  }

  // Summed over the boxes.
  [[nodiscard]] int64_t area_in(const Box& zone) const {
    int64_t area = 0;
    for_each_in(zone, [&](int i) { area += intersection(boxes_[i], zone).area(); });
    return area;
  }

  // Around all the boxes.
  [[nodiscard]] const Box& extent() const { return extent_; }

 private:
  static constexpr int least_shift = 3;

  [[nodiscard]] Box squares_of(const Box& box) const {
    const Box inside = intersection(box, extent_);
    if (inside.empty()) return {};
    return {(inside.left - extent_.left) >> shift_, (inside.top - extent_.top) >> shift_,
            ((inside.right - 1 - extent_.left) >> shift_) + 1,
            ((inside.bottom - 1 - extent_.top) >> shift_) + 1};
  }

  std::vector<Box> boxes_;
  Box extent_;
  int shift_ = least_shift;
  int columns_ = 0;
  std::vector<int> starts_;
  std::vector<int> members_;
};

// An index of box_of(item) for each item.
template <typename Items, typename BoxOf>
BoxIndex index_of(const Items& items, int pitch, const BoxOf& box_of) {
  std::vector<Box> boxes;
  boxes.reserve(items.size());
  for (const auto& item : items) boxes.push_back(box_of(item));
  return {std::move(boxes), pitch};
}

}  // namespace recto
