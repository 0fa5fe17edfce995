// The vector layer of x86, at the width that the including file sets in RECTO_VECTOR_BITS.
// scalar/vector.hpp says what each operation means.
#pragma once

#ifndef RECTO_INTRINSICS_INCLUDED  // The tests bring a software model of what the CPU lacks.
#pragma GCC diagnostic push
#ifndef __clang__  // GCC 12 warns about its own _mm512_undefined_epi32().
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

namespace recto {
namespace {
inline constexpr int vector_bytes = RECTO_VECTOR_BITS / 8;
}  // namespace
}  // namespace recto

#include "kernels/simd/portable.hpp"

namespace recto {
namespace {

#if RECTO_VECTOR_BITS == 128

#define RECTO_X86(operation) _mm_##operation
using Native = __m128i;

RECTO_INLINE Words load_widened(const uint8_t* from) {
  return Words(_mm_unpacklo_epi8(_mm_loadl_epi64((const __m128i*)from), _mm_setzero_si128()));
}
RECTO_INLINE void store_narrowed(uint8_t* to, ptrdiff_t /*stride*/, Words v) {
  _mm_storel_epi64((__m128i*)to, _mm_packus_epi16(Native(v), Native(v)));
}
RECTO_INLINE Native repeated(const void* sixteen_bytes) { return load_as<__m128i>(sixteen_bytes); }
RECTO_INLINE Bytes load_parts(const uint8_t* from, ptrdiff_t /*stride*/) { return load(from); }
// Undoes the interleaving of a pack, which works part by part.
RECTO_INLINE Native in_order(Native packed) { return packed; }
RECTO_INLINE __m128i largest_of_parts(Words v) { return Native(v); }
RECTO_INLINE uint32_t lanes_at_least(Words v, Words threshold) {
  return ~_mm_movemask_epi8(_mm_packs_epi16(Native(v < threshold), Native(v))) & 0xff;
}
// The sum of each two lanes of `a`, and then of `b`.
RECTO_INLINE Ints add_neighbours(Ints a, Ints b) {
  return Ints(_mm_hadd_epi32(Native(a), Native(b)));
}

#elif RECTO_VECTOR_BITS == 256

#define RECTO_X86(operation) _mm256_##operation
using Native = __m256i;

RECTO_INLINE __m128i low_part(Words v) { return _mm256_castsi256_si128(Native(v)); }
RECTO_INLINE __m128i high_part(Words v) { return _mm256_extracti128_si256(Native(v), 1); }
RECTO_INLINE Words load_widened(const uint8_t* from) {
  return Words(_mm256_cvtepu8_epi16(load_as<__m128i>(from)));
}
RECTO_INLINE void store_narrowed(uint8_t* to, ptrdiff_t /*stride*/, Words v) {
  store(to, _mm_packus_epi16(low_part(v), high_part(v)));
}
RECTO_INLINE Native repeated(const void* sixteen_bytes) {
  return _mm256_broadcastsi128_si256(load_as<__m128i>(sixteen_bytes));
}
RECTO_INLINE Bytes load_parts(const uint8_t* from, ptrdiff_t stride) {
  return Bytes(_mm256_set_m128i(load_as<__m128i>(from + stride), load_as<__m128i>(from)));
}
RECTO_INLINE Native in_order(Native packed) { return _mm256_permute4x64_epi64(packed, 0xd8); }
RECTO_INLINE __m128i largest_of_parts(Words v) { return _mm_max_epi16(low_part(v), high_part(v)); }
RECTO_INLINE uint32_t lanes_at_least(Words v, Words threshold) {
  const Words below = v < threshold;
  return ~_mm_movemask_epi8(_mm_packs_epi16(low_part(below), high_part(below))) & 0xffff;
}

#else

#define RECTO_X86(operation) _mm512_##operation
using Native = __m512i;
using HalfBytes [[gnu::vector_size(32)]] = uint8_t;

RECTO_INLINE Words load_widened(const uint8_t* from) {
  return __builtin_convertvector(load_as<HalfBytes>(from), Words);
}
RECTO_INLINE void store_narrowed(uint8_t* to, ptrdiff_t stride, Words v) {
  const auto bytes = __m256i(__builtin_convertvector(v, HalfBytes));
  store(to, _mm256_castsi256_si128(bytes));
  store(to + stride, _mm256_extracti128_si256(bytes, 1));
}
RECTO_INLINE void store_halves(int16_t* low, int16_t* high, Words v) {
  store(low, _mm512_castsi512_si256(Native(v)));
  store(high, _mm512_extracti64x4_epi64(Native(v), 1));
}
RECTO_INLINE Native repeated(const void* sixteen_bytes) {
  return _mm512_broadcast_i32x4(load_as<__m128i>(sixteen_bytes));
}
RECTO_INLINE Native in_order(Native packed) {
  return _mm512_permutexvar_epi64(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), packed);
}

#endif

RECTO_INLINE Words add_saturated(Words a, Words b) {
  return Words(RECTO_X86(adds_epi16)(Native(a), Native(b)));
}
RECTO_INLINE Words multiply_q15(Words a, Words b) {
  return Words(RECTO_X86(mulhrs_epi16)(Native(a), Native(b)));
}
RECTO_INLINE Words minimum(Words a, Words b) {
  return Words(RECTO_X86(min_epi16)(Native(a), Native(b)));
}
RECTO_INLINE Words maximum(Words a, Words b) {
  return Words(RECTO_X86(max_epi16)(Native(a), Native(b)));
}
// The sum of each two neighbouring products.
RECTO_INLINE Ints multiply_pairs(Words a, Words b) {
  return Ints(RECTO_X86(madd_epi16)(Native(a), Native(b)));
}
RECTO_INLINE Ints shift_right(Ints v, int bits) {
#if RECTO_VECTOR_BITS > 128 && !defined RECTO_INTRINSICS_INCLUDED
  return Ints(RECTO_X86(srav_epi32)(Native(v), Native(Ints{} + bits)));  // Half the cost on Intel.
#else
  return v >> bits;
#endif
}

// These work within each part. A zip interleaves halves of `a` and `b`; narrowing saturates.
RECTO_INLINE Bytes zip_low(Bytes a, Bytes b) {
  return Bytes(RECTO_X86(unpacklo_epi8)(Native(a), Native(b)));
}
RECTO_INLINE Bytes zip_high(Bytes a, Bytes b) {
  return Bytes(RECTO_X86(unpackhi_epi8)(Native(a), Native(b)));
}
RECTO_INLINE Bytes shuffle(Bytes table, Bytes indices) {
  return Bytes(RECTO_X86(shuffle_epi8)(Native(table), Native(indices)));
}
RECTO_INLINE Bytes narrow(Words a, Words b) {
  return Bytes(RECTO_X86(packus_epi16)(Native(a), Native(b)));
}
RECTO_INLINE Words narrow(Ints a, Ints b) {
  return Words(RECTO_X86(packs_epi32)(Native(a), Native(b)));
}

// All the lanes of `a`, then those of `b`.
RECTO_INLINE Words narrow_in_order(Ints a, Ints b) { return Words(in_order(Native(narrow(a, b)))); }

#if RECTO_VECTOR_BITS == 512
RECTO_INLINE Words table_index(Words entry) { return entry; }
RECTO_INLINE Words look_up(const int16_t* table, Words index) {
  return Words(_mm512_permutexvar_epi16(Native(index), repeated(table)));
}
#else
// Hides a value from the optimiser, which would turn a product by it into shifts and adds.
template <typename Vector>
RECTO_INLINE Vector opaque(Vector v) {
#ifndef RECTO_INTRINSICS_INCLUDED
  __asm__("" : "+v"(v));
#endif
  return v;
}

// The two bytes of an entry, for pshufb.
RECTO_INLINE Words table_index(Words entry) {
  return add(multiply_low(entry, opaque(splat(0x0202))), splat(0x0100));
}
RECTO_INLINE Words look_up(const int16_t* table, Words index) {
  return Words(shuffle(Bytes(repeated(table)), Bytes(index)));
}

RECTO_INLINE Bytes minimum(Bytes a, Bytes b) {
  return Bytes(RECTO_X86(min_epu8)(Native(a), Native(b)));
}
RECTO_INLINE Bytes maximum(Bytes a, Bytes b) {
  return Bytes(RECTO_X86(max_epu8)(Native(a), Native(b)));
}
// The high half of the product of unsigned 16-bit lanes.
RECTO_INLINE Words multiply_high(Bytes a, Bytes b) {
  return Words(RECTO_X86(mulhi_epu16)(Native(a), Native(b)));
}
RECTO_INLINE uint32_t lanes_below(Bytes v, Bytes threshold) {
  return uint32_t(RECTO_X86(movemask_epi8)(Native(v < threshold)));
}
RECTO_INLINE int largest_lane(Words v) {
  __m128i largest = largest_of_parts(v);
  largest = _mm_max_epi16(largest, _mm_srli_si128(largest, 8));
  largest = _mm_max_epi16(largest, _mm_srli_si128(largest, 4));
  return int16_t(_mm_cvtsi128_si32(_mm_max_epi16(largest, _mm_srli_si128(largest, 2))));
}
#endif

// Sums of pairs of products, for simd/multiply.hpp.
using PairSums = UnsignedWords;
RECTO_INLINE PairSums add_pairs(PairSums sums, Bytes inputs, Bytes weights) {
  return sums + PairSums(RECTO_X86(maddubs_epi16)(Native(inputs), Native(weights)));
}
RECTO_INLINE PairSums start_pairs(Words centre, Bytes inputs, Bytes weights) {
  return add_pairs(PairSums(centre), inputs, weights);
}
RECTO_INLINE Ints add_widened(Ints total, PairSums sums) {
  return total + multiply_pairs(Words(sums), splat(1));
}

}  // namespace
}  // namespace recto
