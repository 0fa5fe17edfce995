// The curve that a line's letters stand on.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace recto {

// Straight between knots at an even pitch, and straight on past the ends.
class Baseline {
 public:
  static constexpr int one = 256;  // Heights are in 1/256ths of a pixel.

  Baseline() = default;
  Baseline(int left, int pitch, std::vector<int64_t> knots);

  [[nodiscard]] int64_t exactly_at(int x) const;
  [[nodiscard]] int at(int x) const { return int((exactly_at(x) + one / 2) >> 8); }

 private:
  int left_ = 0;
  int pitch_ = 1;
  std::vector<int64_t> knots_{0, 0};
};

// `letters` go from left to right and are about `size` high. A short line takes the page's
// `slope`, in 1/65536ths; a long one has its own, and may bend.
Baseline fit_baseline(std::span<const Box> letters, int size, int slope);

}  // namespace recto
