// Colour to luma and chroma with pmaddubsw. Include simd/x86.hpp first.
#pragma once

#include "kernels/colour_kernels.hpp"

namespace recto {
namespace {

inline Bytes as_bytes(ColourWeights weights, bool blue_first) {
  const int first = blue_first ? weights.blue : weights.red;
  const int third = blue_first ? weights.red : weights.blue;
  return Bytes(Ints{} + ((first & 255) | (weights.green & 255) << 8 | (third & 255) << 16));
}

// Four pixels of four bytes in each part, the parts sixteen pixels apart, so that packing ends in
// order.
template <int channels>
RECTO_INLINE Bytes load_pixels(const uint8_t* pixels) {
  const Bytes bytes = load_parts(pixels, ptrdiff_t{part_bytes} * channels);
  if (channels == 4) return bytes;
  static constexpr uint8_t spread[part_bytes] = {0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0};
  return shuffle(bytes, Bytes(repeated(spread)));
}

// The weighted sum of each pixel.
RECTO_INLINE Words weigh(Bytes a, Bytes b, Bytes weights) {
  return narrow(add_widened(Ints{}, add_pairs(PairSums{}, a, weights)),
                add_widened(Ints{}, add_pairs(PairSums{}, b, weights)));
}

// (sums + half) >> bits, without overflow.
RECTO_INLINE Words rounded(Words sums, int bits) {
  return multiply_q15(sums, splat(1 << (15 - bits)));
}

RECTO_INLINE Words chroma_of(Words low, Words high) {
  return add(rounded(Words(RECTO_X86(hadd_epi16)(Native(low), Native(high))), 8), splat(128));
}

template <int channels>
int split_blocks(const uint8_t* pixels, int width, bool blue_first, uint8_t* luma, uint8_t* blue,
                 uint8_t* red) {
  const Bytes to_luma = as_bytes(luma_weights, blue_first);
  const Bytes to_blue = as_bytes(blue_weights, blue_first);
  const Bytes to_red = as_bytes(red_weights, blue_first);
  constexpr ptrdiff_t four = ptrdiff_t{4} * channels;
  constexpr int overread = channels == 3 ? 2 : 0;
  int x = 0;
  for (; x + vector_bytes + overread <= width; x += vector_bytes) {
    const uint8_t* const block = pixels + ptrdiff_t{x} * channels;
    const Bytes a = load_pixels<channels>(block);
    const Bytes b = load_pixels<channels>(block + four);
    const Bytes c = load_pixels<channels>(block + 2 * four);
    const Bytes d = load_pixels<channels>(block + 3 * four);
    store(luma + x, narrow(rounded(weigh(a, b, to_luma), 7), rounded(weigh(c, d, to_luma), 7)));
    store_narrowed(blue + x / 2, 0, chroma_of(weigh(a, b, to_blue), weigh(c, d, to_blue)));
    store_narrowed(red + x / 2, 0, chroma_of(weigh(a, b, to_red), weigh(c, d, to_red)));
  }
  return x;
}

}  // namespace
}  // namespace recto
