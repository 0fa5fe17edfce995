// A rectangle of bytes: a grey image, where 0 is black, or one channel of a colour image.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/geometry.hpp"
#include "base/memory.hpp"

namespace recto {

class Plane {
 public:
  // Kernels work in whole vectors: this many bytes past the end of any row may be read, and each
  // row may be written up to its stride.
  static constexpr int slack = 64;

  Plane() = default;
  // The pixels are not initialised.
  Plane(int width, int height);
  Plane(int width, int height, uint8_t value);

  [[nodiscard]] Plane copy() const;

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Point size() const { return {width_, height_}; }
  [[nodiscard]] Box box() const { return {0, 0, width_, height_}; }
  [[nodiscard]] bool empty() const { return pixels_ == nullptr; }
  // The width, rounded up to a multiple of `slack`.
  [[nodiscard]] ptrdiff_t stride() const { return (ptrdiff_t{width_} + slack - 1) / slack * slack; }

  [[nodiscard]] uint8_t* row(int y) { return pixels_.get() + y * stride(); }
  [[nodiscard]] const uint8_t* row(int y) const { return pixels_.get() + y * stride(); }

 private:
  int width_ = 0;
  int height_ = 0;
  ByteBlock pixels_;
};

}  // namespace recto
