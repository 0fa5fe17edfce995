// A grid of activations, and the layers of a convolutional network over such grids.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/geometry.hpp"
#include "base/memory.hpp"
#include "kernels/panels.hpp"

namespace recto {

// [row][column][channel], with a multiple of panel_width channels. It is not initialised.
class CellGrid {
 public:
  CellGrid() = default;
  CellGrid(Point size, int channels)
      : size_(size), channels_(channels), bytes_(allocate_bytes(int64_t(byte_count()))) {}

  [[nodiscard]] Point size() const { return size_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] size_t byte_count() const { return size_t(size_.x) * size_.y * channels_; }

  [[nodiscard]] uint8_t* at(int x, int y) { return bytes_.get() + offset(x, y); }
  [[nodiscard]] const uint8_t* at(int x, int y) const { return bytes_.get() + offset(x, y); }

 private:
  [[nodiscard]] ptrdiff_t offset(int x, int y) const {
    return (ptrdiff_t{y} * size_.x + x) * channels_;
  }

  Point size_;
  int channels_ = 0;
  ByteBlock bytes_;
};

// A convolution and a rectifier. Grid 0 is a network's input, and grid n the output of its
// nth layer. A row of weights is [column][row][channel].
struct GridLayer {
  int side = 1;  // Of the window: 1 or 3.
  int stride = 1;
  // If not 0, the channels of this grid follow those of the layer before, which is cut to its
  // size.
  int skip = 0;
  bool spread = false;  // The outputs are those of 2 x 2 cells, so the resolution doubles.
  uint8_t padding = 0;  // The activation outside the input.
  Panels panels;

  [[nodiscard]] int outputs() const { return panels.size() * panel_width; }
  [[nodiscard]] int channels() const { return spread ? outputs() / 4 : outputs(); }
  [[nodiscard]] Point windows(Point input) const {
    return {(input.x + stride - 1) / stride, (input.y + stride - 1) / stride};
  }
  [[nodiscard]] Point output_size(Point input) const {
    const Point count = windows(input);
    return spread ? Point{2 * count.x, 2 * count.y} : count;
  }
};

}  // namespace recto
