// Bicubic samples along a straight line, for vectors of 128 bits. Include a vector layer first.
#pragma once

#include "kernels/cubic_weights.hpp"

namespace recto {
namespace {

// Its lanes sum to the sample.
RECTO_INLINE Ints weighed_square(const uint8_t* pixels, ptrdiff_t stride, int32_t x, int32_t y) {
  pixels += (y >> 16) * stride + (x >> 16);
  const auto two_rows = [stride](const uint8_t* upper) {
    return Words(
        zip_low(Bytes(Ints{load_as<int32_t>(upper), load_as<int32_t>(upper + stride)}), Bytes{}));
  };
  const int16_t* const weights = cubic_weights.at(x, y);
  return multiply_pairs(two_rows(pixels), load(weights)) +
         multiply_pairs(two_rows(pixels + 2 * stride), load(weights + 8));
}

inline void sample_line(const uint8_t* pixels, ptrdiff_t stride, SampleLine line, int count,
                        uint8_t* out) {
  const auto next = [&] {
    const Ints square = weighed_square(pixels, stride, line.x, line.y);
    line.x += line.dx;
    line.y += line.dy;
    return square;
  };
  for (; count >= int_lanes; count -= int_lanes, out += int_lanes) {
    const Ints squares[] = {next(), next(), next(), next()};
    const Ints sums = add_neighbours(add_neighbours(squares[0], squares[1]),
                                     add_neighbours(squares[2], squares[3]));
    const Words levels = narrow((sums + blend_one / 2) >> 14, Ints{});
    store(out, Ints(narrow(levels, levels))[0]);
  }
  scalar::sample_line(pixels, stride, line, count, out);
}

}  // namespace
}  // namespace recto
