// Strips in the form in which they travel to a device.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "network/scores.hpp"
#include "network/strip.hpp"

namespace recto::opencl {

struct Batch {
  // As in layers/layer.cl.
  struct Line {
    int32_t first_pixel, width;
    int32_t first_step, steps;
    int32_t black, white, gain, offset, trim;
  };

  Batch(std::span<const Strip> strips, int height);

  [[nodiscard]] int steps() const { return int(line_of_step.size()); }

  // Splits the timesteps by strip.
  [[nodiscard]] std::vector<LineScores> scores_from(std::span<const Step> steps) const;

  size_t strip_count;
  std::vector<size_t> strip_of_line;
  std::vector<Line> lines;  // Longest first, and only those that have a timestep.
  std::vector<int32_t> line_of_step;
  std::vector<uint8_t> pixels;
};

}  // namespace recto::opencl
