// The network's kernels whose lanes are channels or classes, for vectors of up to panel_width
// words.
#pragma once

#include "kernels/simd/pointwise.hpp"

namespace recto {
namespace {

static_assert(word_lanes <= panel_width);

RECTO_INLINE Words filter_at(const Filter& filter, int channel, const int16_t* corner,
                             ptrdiff_t stride) {
  Words sum = splat(0);
  RECTO_UNROLL
  for (int tap = 0; tap < 9; ++tap) {
    const Words term = multiply_q15(splat(corner[tap / 3 * stride + tap % 3]),
                                    load(filter.taps[tap / 3][tap % 3] + channel));
    sum = tap == 0 ? term : add_saturated(sum, term);
  }
  return sum;
}

// tanh is monotonic, so pooling first needs a ninth as many.
inline void convolve(const Filter& filter, Rows<const int16_t> pixels, const Patch* patches,
                     int count, uint8_t* out) {
  for (int channel = 0; channel < panel_width; channel += word_lanes) {
    for (const Patch* patch = patches; patch != patches + count; ++patch) {
      Words pooled = splat(INT16_MIN);
      for (int y = 0; y < 3; ++y) {
        const int16_t* const row = pixels.first + patch->source + y * pixels.stride;
        RECTO_UNROLL
        for (int x = 0; x < 3; ++x) {
          pooled = maximum(pooled, filter_at(filter, channel, row + x, pixels.stride));
        }
      }
      pooled = add_saturated(pooled, load(filter.bias + channel));
      store_narrowed(out + patch->target + channel, 0,
                     to_activation(tanh_of(add_saturated(pooled, pooled))));
    }
  }
}

inline int near_largest(const int16_t* values, int count, int margin, uint16_t* indices) {
  Words largest = load(values);
  for (int n = word_lanes; n < count; n += word_lanes) largest = maximum(largest, load(values + n));
  const int lowest = largest_lane(largest) - margin + 1;
  const Words threshold = splat(lowest < INT16_MIN ? INT16_MIN : lowest);
  int found = 0;
  // Sixty-four lanes to a mask: few are set, and each mask costs a mispredicted branch.
  for (int start = 0; start < count; start += 64) {
    uint64_t lanes = 0;
    for (int n = 0; n < 64 && start + n < count; n += word_lanes) {
      lanes |= uint64_t{lanes_at_least(load(values + start + n), threshold)} << n;
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      indices[found++] = uint16_t(start + __builtin_ctzll(lanes));
    }
  }
  return found;
}

inline void install_channels(NetworkKernels& kernels) {
  kernels.convolve = convolve;
  kernels.near_largest = near_largest;
}

}  // namespace
}  // namespace recto
