// The part of a vector layer that the compiler's own vector types can express. The layer defines
// `vector_bytes` first. scalar/vector.hpp says what each operation means.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/simd/hints.hpp"

namespace recto {
namespace {

using Bytes [[gnu::vector_size(vector_bytes)]] = uint8_t;
using Words [[gnu::vector_size(vector_bytes)]] = int16_t;
using UnsignedWords [[gnu::vector_size(vector_bytes)]] = uint16_t;
using Ints [[gnu::vector_size(vector_bytes)]] = int32_t;
inline constexpr int word_lanes = vector_bytes / 2;
inline constexpr int int_lanes = vector_bytes / 4;
inline constexpr int part_bytes = 16;  // Shuffles work within parts of this size.

template <typename Vector>
RECTO_INLINE Vector load_as(const void* from) {
  Vector v;
  __builtin_memcpy(&v, from, sizeof v);
  return v;
}

template <typename Vector>
RECTO_INLINE void store(void* to, Vector v) {
  __builtin_memcpy(to, &v, sizeof v);
}

RECTO_INLINE Bytes load(const uint8_t* from) { return load_as<Bytes>(from); }
RECTO_INLINE Bytes load(const int8_t* from) { return load_as<Bytes>(from); }
RECTO_INLINE Words load(const int16_t* from) { return load_as<Words>(from); }
RECTO_INLINE Ints load(const int32_t* from) { return load_as<Ints>(from); }

RECTO_INLINE Words splat(int value) { return Words{} + int16_t(value); }
// Four bytes, in every 32-bit lane.
RECTO_INLINE Bytes splat_quad(const uint8_t* from) {
  return Bytes(Ints{} + load_as<int32_t>(from));
}

RECTO_INLINE Words add(Words a, Words b) { return Words(UnsignedWords(a) + UnsignedWords(b)); }
RECTO_INLINE Words subtract(Words a, Words b) { return Words(UnsignedWords(a) - UnsignedWords(b)); }
RECTO_INLINE Words multiply_low(Words a, Words b) {
  return Words(UnsignedWords(a) * UnsignedWords(b));
}
template <int bits>
RECTO_INLINE Words shift_left(Words v) {
  return Words(UnsignedWords(v) << bits);
}
template <int bits>
RECTO_INLINE Words shift_right(Words v) {
  return v >> bits;
}

}  // namespace
}  // namespace recto
