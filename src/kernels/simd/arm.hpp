// The vector layer of AArch64. scalar/vector.hpp and simd/x86.hpp say what each operation means.
#pragma once

#include <arm_neon.h>

namespace recto {
namespace {
inline constexpr int vector_bytes = 16;
}  // namespace
}  // namespace recto

#include "kernels/simd/portable.hpp"

namespace recto {
namespace {

RECTO_INLINE Words load_widened(const uint8_t* from) { return Words(vmovl_u8(vld1_u8(from))); }
RECTO_INLINE void store_narrowed(uint8_t* to, ptrdiff_t /*stride*/, Words v) {
  vst1_u8(to, vqmovun_s16(v));
}

RECTO_INLINE Words add_saturated(Words a, Words b) { return vqaddq_s16(a, b); }
RECTO_INLINE Words multiply_q15(Words a, Words b) { return vqrdmulhq_s16(a, b); }
RECTO_INLINE Words minimum(Words a, Words b) { return vminq_s16(a, b); }
RECTO_INLINE Words maximum(Words a, Words b) { return vmaxq_s16(a, b); }
RECTO_INLINE Bytes minimum(Bytes a, Bytes b) { return vminq_u8(a, b); }
RECTO_INLINE Bytes maximum(Bytes a, Bytes b) { return vmaxq_u8(a, b); }
RECTO_INLINE Ints shift_right(Ints v, int bits) { return vshlq_s32(v, vdupq_n_s32(-bits)); }

RECTO_INLINE Bytes zip_low(Bytes a, Bytes b) { return vzip1q_u8(a, b); }
RECTO_INLINE Bytes zip_high(Bytes a, Bytes b) { return vzip2q_u8(a, b); }
RECTO_INLINE Bytes shuffle(Bytes table, Bytes indices) { return vqtbl1q_u8(table, indices); }
RECTO_INLINE Bytes narrow(Words a, Words b) { return vqmovun_high_s16(vqmovun_s16(a), b); }
RECTO_INLINE Words narrow(Ints a, Ints b) { return vqmovn_high_s32(vqmovn_s32(a), b); }
RECTO_INLINE Words narrow_in_order(Ints a, Ints b) { return narrow(a, b); }

RECTO_INLINE Words multiply_high(Bytes a, Bytes b) {
  const uint32x4_t low = vmull_u16(vget_low_u16(uint16x8_t(a)), vget_low_u16(uint16x8_t(b)));
  return Words(
      vuzp2q_u16(uint16x8_t(low), uint16x8_t(vmull_high_u16(uint16x8_t(a), uint16x8_t(b)))));
}
RECTO_INLINE Ints multiply_pairs(Words a, Words b) {
  return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}
RECTO_INLINE Ints add_neighbours(Ints a, Ints b) { return vpaddq_s32(a, b); }

RECTO_INLINE Words table_index(Words entry) { return entry * splat(0x0202) + splat(0x0100); }
RECTO_INLINE Words look_up(const int16_t* table, Words index) {
  return Words(shuffle(Bytes(load(table)), Bytes(index)));
}

RECTO_INLINE int largest_lane(Words v) { return vmaxvq_s16(v); }
RECTO_INLINE uint32_t lanes_at_least(Words v, Words threshold) {
  return vaddvq_s16((v >= threshold) & Words{1, 2, 4, 8, 16, 32, 64, 128});
}
RECTO_INLINE uint32_t lanes_below(Bytes v, Bytes threshold) {
  const Bytes bits = Bytes(v < threshold) & Bytes(vdupq_n_u64(0x8040'2010'0804'0201));
  return vaddv_u8(vget_low_u8(bits)) | uint32_t{vaddv_u8(vget_high_u8(bits))} << 8;
}

// smlal keeps the two products of a pair apart until the end of the run.
struct PairSums {
  int16x8_t low;
  int16x8_t high;
};
RECTO_INLINE PairSums add_pairs(PairSums sums, Bytes inputs, Bytes weights) {
  const auto x = int8x16_t(inputs);
  const auto w = int8x16_t(weights);
  return {vmlal_s8(sums.low, vget_low_s8(x), vget_low_s8(w)), vmlal_high_s8(sums.high, x, w)};
}
RECTO_INLINE PairSums start_pairs(Words centre, Bytes inputs, Bytes weights) {
  return add_pairs({vzip1q_s16(centre, Words{}), vzip2q_s16(centre, Words{})}, inputs, weights);
}
RECTO_INLINE Ints add_widened(Ints total, PairSums sums) {
  return vpadalq_s16(total, vpaddq_s16(sums.low, sums.high));
}

}  // namespace
}  // namespace recto
