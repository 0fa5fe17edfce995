// The vector layer with one lane. It defines each operation for the other layers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "kernels/simd/hints.hpp"

namespace recto {
namespace {

using Words = int16_t;
inline constexpr int word_lanes = 1;

RECTO_INLINE Words splat(int value) { return Words(value); }
RECTO_INLINE Words load(const int16_t* from) { return *from; }
RECTO_INLINE Words load_widened(const uint8_t* from) { return *from; }
RECTO_INLINE void store(int16_t* to, Words v) { *to = v; }
// The lanes are in [0, 255]. Those past the sixteenth go `stride` bytes after the first.
RECTO_INLINE void store_narrowed(uint8_t* to, ptrdiff_t /*stride*/, Words v) { *to = uint8_t(v); }

// These wrap.
RECTO_INLINE Words add(Words a, Words b) { return Words(a + b); }
RECTO_INLINE Words subtract(Words a, Words b) { return Words(a - b); }
RECTO_INLINE Words multiply_low(Words a, Words b) { return Words(a * b); }
template <int bits>
RECTO_INLINE Words shift_left(Words v) {
  return Words(v * (1 << bits));
}

template <int bits>
RECTO_INLINE Words shift_right(Words v) {
  return Words(v >> bits);
}
RECTO_INLINE Words saturated(int32_t v) {
  return Words(std::clamp<int32_t>(v, INT16_MIN, INT16_MAX));
}
RECTO_INLINE Words add_saturated(Words a, Words b) { return saturated(a + b); }
// Never with both at INT16_MIN, where x86 and Arm differ.
RECTO_INLINE Words multiply_q15(Words a, Words b) { return Words((a * b + (1 << 14)) >> 15); }
RECTO_INLINE Words minimum(Words a, Words b) { return std::min(a, b); }
RECTO_INLINE Words maximum(Words a, Words b) { return std::max(a, b); }

// Tables have eight entries. table_index turns an entry's number into what look_up takes.
RECTO_INLINE Words table_index(Words entry) { return entry; }
RECTO_INLINE Words look_up(const int16_t* table, Words index) { return table[index]; }

RECTO_INLINE int largest_lane(Words v) { return v; }
// A bit for each lane.
RECTO_INLINE uint32_t lanes_at_least(Words v, Words threshold) { return v >= threshold ? 1 : 0; }

}  // namespace
}  // namespace recto
