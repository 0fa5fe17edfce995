// Puts the arguments of NetworkKernels into the form in which they read them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/network_kernels.hpp"

namespace recto {

constexpr int padded_to_panels(int count) {
  return (count + panel_width - 1) / panel_width * panel_width;
}

// Maps the two levels to -1 and +1. Levels that are out of range or out of order are moved.
Contrast contrast_between(int black, int white);

// One output: (the sum of weight x input, plus the bias) x scale, for inputs in [-1, 1] or, if
// they are rectified, in [0, 2].
struct WeightRow {
  const int8_t* weights;   // One for each input, then the bias.
  double scale;            // Finite and not negative.
  int32_t extra_bias = 0;  // For a bias that does not fit a byte, in 1/activation_one of a weight.
};

// A row of input bytes has two parts, each padded to a multiple of panel_width.
struct InputLayout {
  int first = 0;
  int second = 0;
  bool first_is_rectified = false;

  [[nodiscard]] int second_offset() const { return padded_to_panels(first); }
  [[nodiscard]] int bytes() const { return second_offset() + padded_to_panels(second); }
};

class Panels {
 public:
  Panels(InputLayout layout, int capacity, bool with_runs);

  // Appends a panel whose outputs have `fraction_bits`. Outputs past the last row are zero.
  void add(std::span<const WeightRow> rows, int fraction_bits);

  [[nodiscard]] const Panel* data() const { return panels_.data(); }
  [[nodiscard]] int size() const { return int(panels_.size()); }
  [[nodiscard]] const InputLayout& layout() const { return layout_; }

 private:
  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };

  template <typename T>
  T* take(size_t count);
  void plan_runs(Panel& panel);

  InputLayout layout_;
  bool with_runs_;
  std::vector<Panel> panels_;
  // Has room for the worst case. What is not used is never touched, so it costs no memory.
  std::unique_ptr<CacheLine[]> storage_;
  size_t lines_used_ = 0;
};

}  // namespace recto
