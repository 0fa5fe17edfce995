// Small integer tools for code that may not use floating point.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace recto {

// For a positive divisor and any sign of `value`. Halves go up.
constexpr int64_t divide_rounding(int64_t value, int64_t divisor) {
  const int64_t doubled = 2 * value + divisor;
  return doubled / (2 * divisor) - (doubled % (2 * divisor) < 0 ? 1 : 0);
}

// For values that are not negative.
constexpr int divide_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

constexpr int percent_of(int value, int percent) {
  return int(divide_rounding(int64_t{value} * percent, 100));
}

// The value that `percent` of the others lie under; 0 if there are none.
inline int percentile(std::vector<int> values, int percent) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + ptrdiff_t(uint64_t{values.size() - 1} * percent / 100);
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

inline int median(std::vector<int> values) { return percentile(std::move(values), 50); }

// Counts of the values from 0 up to a bound. Larger ones count as the last.
class Histogram {
 public:
  explicit Histogram(int bound = 256) : counts_(size_t(bound)) {}

  void add(int value, int64_t weight = 1) {
    counts_[std::min(size_t(value), counts_.size() - 1)] += weight;
    total_ += weight;
  }
  [[nodiscard]] int64_t total() const { return total_; }

  // Of the values from `low` to `high`, both included.
  [[nodiscard]] int64_t count(int low, int high) const {
    const int end = std::clamp(high + 1, 0, int(counts_.size()));
    return std::accumulate(counts_.begin() + std::clamp(low, 0, end), counts_.begin() + end,
                           int64_t{0});
  }

  // Among the values from `low` up; `low` if there are none.
  [[nodiscard]] int percentile(int percent, int low = 0) const {
    int64_t wanted = (total_ - count(0, low - 1) - 1) * percent / 100;
    for (int value = low; value < int(counts_.size()); ++value) {
      wanted -= counts_[value];
      if (wanted < 0 && counts_[value] > 0) return value;
    }
    return low;
  }

 private:
  std::vector<int64_t> counts_;
  int64_t total_ = 0;
};

// Sets of indices that can be joined. Each is named by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  int find(int index) {
    while (parent_[index] != index) index = parent_[index] = parent_[parent_[index]];
    return index;
  }

  int join(int a, int b) {
    const int first = find(a);
    const int second = find(b);
    return parent_[std::max(first, second)] = std::min(first, second);
  }

  // The members of each set, in rising order.
  std::vector<std::vector<int>> sets() {
    std::vector<std::vector<int>> members(parent_.size());
    for (int i = 0; i < int(parent_.size()); ++i) members[find(i)].push_back(i);
    std::erase_if(members, [](const std::vector<int>& set) { return set.empty(); });
    return members;
  }

 private:
  std::vector<int> parent_;
};

// Sorts by a key. Equal keys keep their order, so every standard library gives the same result.
template <typename Items, typename Key>
void sort_by(Items& items, Key key) {
  std::stable_sort(items.begin(), items.end(),
                   [&](const auto& a, const auto& b) { return key(a) < key(b); });
}

}  // namespace recto
