// Lines as the network learns from them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "train/kernels/table.hpp"

namespace recto::train {

// Ink is -1 and background is 1. It is stored column by column, with a border of one pixel.
class InputImage {
 public:
  InputImage() = default;
  InputImage(int steps, int height)
      : steps_(steps), height_(height), pixels_(size_t(width() + 2) * size_t(pitch())) {}

  [[nodiscard]] int steps() const { return steps_; }
  [[nodiscard]] int width() const { return steps_ * window; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] ptrdiff_t pitch() const { return height_ + 2; }

  // Both x and the index into the column start at -1.
  [[nodiscard]] float* column(int x) { return &pixels_[(x + 1) * pitch() + 1]; }
  [[nodiscard]] const float* column(int x) const { return &pixels_[(x + 1) * pitch() + 1]; }

 private:
  int steps_ = 0;
  int height_ = 0;
  std::vector<float> pixels_;
};

constexpr char unknown_style = '?';

struct Sample {
  InputImage image;
  std::vector<int> labels;  // Classes from left to right, which fit into the image's steps.
  std::string styles{};  // Empty, or for each label a digit of TruthLine::styles or unknown_style.
};

// Not empty, and all of one width.
using Batch = std::vector<Sample>;

}  // namespace recto::train
