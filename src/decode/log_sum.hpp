// Adds probabilities that are held as logarithms, in integers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "network/scores.hpp"

namespace recto {

// Stands for probability zero, with room to subtract from.
constexpr int log_zero = -(1 << 28);

namespace detail {

constexpr int log_sum_step = 8;

// Entry i is ln(1 + exp(-i log_sum_step)), found by walking both exponentials in Q30.
constexpr auto log_sum_table = [] {
  constexpr int64_t one = int64_t{1} << 30;
  constexpr int64_t shrink = one - one / log_one + one / log_one / log_one / 2;  // exp(-1 / 1024)
  std::array<int16_t, 8 * log_one / log_sum_step> table{};
  int64_t smaller = one;
  int16_t logarithm = 710;  // ln 2
  int64_t sum = 2 * one;
  for (int16_t& entry : table) {
    for (; logarithm > 0 && sum * shrink / one >= one + smaller; --logarithm) {
      sum = sum * shrink / one;
    }
    entry = logarithm;
    for (int i = 0; i < log_sum_step; ++i) smaller = smaller * shrink / one;
  }
  return table;
}();

}  // namespace detail

constexpr int log_sum(int a, int b) {
  const int larger = std::max(a, b);
  const auto index = size_t((larger - std::min(a, b)) / detail::log_sum_step);
  return larger + (index < detail::log_sum_table.size() ? detail::log_sum_table[index] : 0);
}

}  // namespace recto
