// Finds samples that use only the low end of their range, such as 10 bits stored in 16, or 0 and 1
// in bytes. Taken as they are, they would make a page of one shade.
#pragma once

#include "image/samples.hpp"

namespace recto {

constexpr bool is_low(int64_t sample, int full_scale) { return sample <= full_scale / 4; }

struct Stretch {
  int peak = 0;  // The sample that becomes full intensity; 0 for no change.
  float full_float = 1;

  void apply_to(SampleLayout& layout) const;
};

class SampleRange {
 public:
  // Costs nothing once a sample has been seen above the low end, as in the first row of most pages.
  void add(SampleConverter& converter, const uint8_t* row);
  [[nodiscard]] std::optional<Stretch> stretch(const SampleConverter& converter) const;

 private:
  bool is_low_ = true;
  int alpha_ = -1;  // Of the first pixel.
  int peak_ = 0;
  // A pixel's value is its largest sample.
  std::array<double, 5> powers_{};  // Sums of the values to the powers 0 to 4.
  double steps_ = 0;                // The sum of squared differences between neighbours.
  int edge_ = 0;                    // The largest difference between pixels that are near.
  double paper_ = 0;                // Pixels that are lit, and about as bright as one nearby.
};

}  // namespace recto
