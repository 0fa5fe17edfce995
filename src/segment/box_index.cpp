#include "segment/box_index.hpp"

#include "base/integer.hpp"

namespace recto {

BoxIndex::BoxIndex(std::vector<Box> boxes, int pitch) : boxes_(std::move(boxes)) {
  for (const Box& box : boxes_) extent_ = united(extent_, box);
  // No more squares than there are boxes to tell apart.
  const int64_t most_squares = 8 * int64_t(boxes_.size()) + 16;
  while ((1 << shift_) < pitch || (extent_.area() >> (2 * shift_)) > most_squares) ++shift_;
  // Nor so few that each search looks at many boxes.
  constexpr int64_t most_a_square = 32;
  while (shift_ > least_shift &&
         ((extent_.area() >> (2 * shift_)) + 16) * most_a_square < int64_t(boxes_.size()))
    --shift_;
  const Box all = squares_of(extent_);
  columns_ = all.right;

  const auto for_each_square = [&](const auto& visit) {
    for (int i = 0; i < int(boxes_.size()); ++i) {
      const Box range = squares_of(boxes_[i]);
      for (int y = range.top; y < range.bottom; ++y) {
        for (int x = range.left; x < range.right; ++x) visit(y * columns_ + x, i);
      }
    }
  };
  starts_.assign(size_t(all.area()) + 2, 0);
  for_each_square([&](int square, int) { ++starts_[square + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(size_t(starts_.back()));
  for_each_square([&](int square, int box) { members_[starts_[square + 1]++] = box; });
}

std::vector<std::vector<int>> BoxIndex::clusters(int reach) const {
  DisjointSets sets(boxes_.size());
  for (int i = 0; i < int(boxes_.size()); ++i) {
    if (!boxes_[i].empty())
      for_each_in(boxes_[i].grown(reach, reach), [&](int j) { sets.join(i, j); });
  }
  std::vector<std::vector<int>> members(boxes_.size());
  for (int i = 0; i < int(boxes_.size()); ++i) {
    if (!boxes_[i].empty()) members[sets.find(i)].push_back(i);
  }
  std::erase(members, std::vector<int>());
  return members;
}

}  // namespace recto
