// A spatial index of boxes, on a uniform grid.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "base/geometry.hpp"

namespace recto {

constexpr int unfit = INT32_MAX;  // As a distance: not to be chosen.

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

  // Whether test(index) holds for any box that meets `zone`.
  template <typename Test>
  [[nodiscard]] bool any_in(const Box& zone, const Test& test) const {
    bool found = false;
    for_each_in(zone, [&](int i) { found = found || test(i); });
    return found;
  }
  [[nodiscard]] bool any_in(const Box& zone) const {
    return any_in(zone, [](int) { return true; });
  }

  // The box that meets `zone` with the least distance(index), and of equals the first; -1 if there
  // is none, or all are `unfit`.
  template <typename Distance>
  [[nodiscard]] int nearest_in(const Box& zone, const Distance& distance) const {
    std::pair<int, int> nearest{unfit, -1};
    for_each_in(zone, [&](int i) { nearest = std::min(nearest, {distance(i), i}); });
    return nearest.second;
  }

  // The sets of boxes that are linked by gaps of less than `reach`. Empty boxes are in none.
  [[nodiscard]] std::vector<std::vector<int>> clusters(int reach) const;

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
  for (const auto& item : items) boxes.push_back(std::invoke(box_of, item));
  return {std::move(boxes), pitch};
}

// The smallest box around box_of(item) for each item.
template <typename Items, typename BoxOf>
Box box_around(const Items& items, const BoxOf& box_of) {
  Box box;
  for (const auto& item : items) box = united(box, std::invoke(box_of, item));
  return box;
}

}  // namespace recto
