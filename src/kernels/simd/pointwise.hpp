// The network's kernels that treat each value alone, for any width of vector. Include a vector
// layer first: it supplies Words, `word_lanes` and the operations on them.
#pragma once

#include "kernels/network_kernels.hpp"
#include "kernels/tanh_pieces.hpp"

namespace recto {
namespace {

// Q13 to Q15. Signs are flipped by complement, which cannot overflow.
RECTO_INLINE Words tanh_of(Words x) {
  const Words sign = shift_right<15>(x);
  const auto size = Words(x ^ sign);
  const Words piece = table_index(shift_right<12>(size));
  const Words within = shift_left<3>(size);
  Words y = multiply_q15(look_up(tanh_square, piece), within);
  y = multiply_q15(add(y, look_up(tanh_linear, piece)), within);
  return Words(add(y, look_up(tanh_constant, piece)) ^ sign);
}

// Q12 to Q15, as (1 + tanh(x / 2)) / 2.
RECTO_INLINE Words sigmoid_of(Words x) { return add(shift_right<1>(tanh_of(x)), splat(1 << 14)); }

RECTO_INLINE Words clamp(Words x, int low, int high) {
  return minimum(maximum(x, splat(low)), splat(high));
}

RECTO_INLINE Words to_activation(Words q15) {
  return add(multiply_q15(q15, splat(activation_one)), splat(activation_zero));
}

inline void normalise(Rows<const uint8_t> pixels, int width, int height, const Contrast& contrast,
                      Rows<int16_t> out) {
  const Contrast levels = contrast;  // A copy, which the stores cannot alias.
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; x += word_lanes) {
      Words v = load_widened(pixels.first + y * pixels.stride + x);
      v = multiply_low(clamp(v, levels.black, levels.white), splat(levels.gain));
      v = multiply_q15(subtract(v, splat(levels.offset)), splat(levels.trim));
      store(out.first + y * out.stride + x, add_saturated(v, v));
    }
  }
}

inline void rectify(const int16_t* sums, int count, uint8_t* out) {
  for (int n = 0; n < count; n += word_lanes) {
    const Words level = clamp(load(sums + n), 0, 2 << rectifier_bits);
    const Words steps = multiply_q15(level, splat(activation_one << (15 - rectifier_bits)));
    store_narrowed(out + n, panel_width, add(steps, splat(rectified_zero)));
  }
}

// Two loops, since the chain through both tanh is too long for the CPU to overlap with the next.
inline void update_cells(Rows<const int16_t> gates, int rows, int16_t* cells, Rows<uint8_t> out) {
  const int16_t* const candidate = gates.first;
  const int16_t* const input = candidate + gates.stride;
  const int16_t* const forget = input + gates.stride;
  const int16_t* const output = forget + gates.stride;
  constexpr int flat = 4 << cell_bits;
  const ptrdiff_t count = ptrdiff_t{rows} * panel_width;
  for (ptrdiff_t n = 0; n < count; n += word_lanes) {
    const Words gained = multiply_q15(tanh_of(load(candidate + n)), sigmoid_of(load(input + n)));
    const Words kept = multiply_q15(load(cells + n), sigmoid_of(load(forget + n)));
    store(cells + n, add_saturated(kept, multiply_q15(gained, splat(1 << cell_bits))));
  }
  for (ptrdiff_t n = 0; n < count; n += word_lanes) {
    const Words cell = shift_left<tanh_bits - cell_bits>(clamp(load(cells + n), -flat, flat - 1));
    const Words shown = multiply_q15(tanh_of(cell), sigmoid_of(load(output + n)));
    store_narrowed(out.first + size_t(n) / panel_width * out.stride + size_t(n) % panel_width,
                   out.stride, to_activation(shown));
  }
}

inline void install_pointwise(NetworkKernels& kernels) {
  kernels.normalise = normalise;
  kernels.rectify = rectify;
  kernels.update_cells = update_cells;
}

}  // namespace
}  // namespace recto
