// Uncompressed pixels that somebody else owns.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/geometry.hpp"

namespace recto {

// Channels are bytes, in the order of the name. Alpha is straight, and 255 is opaque.
enum class PixelFormat : uint8_t {
  bits_0_black,  // Eight pixels a byte, the leftmost in the highest bit.
  bits_1_black,
  grey,
  rgb,
  bgr,
  rgba,
  bgra,
};

struct PixelView {
  const uint8_t* top_row = nullptr;
  Point size;
  ptrdiff_t stride = 0;  // Bytes from a row to the one below it; negative if stored bottom up.
  PixelFormat format = PixelFormat::grey;
  Point resolution;  // Pixels per inch; 0 if not known.
};

constexpr int bits_per_pixel(PixelFormat format) {
  constexpr int bits[] = {1, 1, 8, 24, 24, 32, 32};
  return bits[size_t(format)];
}

constexpr bool is_blue_first(PixelFormat format) {
  return format == PixelFormat::bgr || format == PixelFormat::bgra;
}

constexpr int64_t row_bytes(PixelFormat format, int width) {
  return (int64_t{width} * bits_per_pixel(format) + 7) / 8;
}

}  // namespace recto
