#include <immintrin.h>

#include <cstddef>

#include "kernels/colour_kernels.hpp"

namespace recto::avx2 {
namespace {

constexpr int block = 32;  // Pixels.

__m256i as_bytes(ColourWeights weights, bool blue_first) {
  const int first = blue_first ? weights.blue : weights.red;
  const int third = blue_first ? weights.red : weights.blue;
  return _mm256_set1_epi32((first & 255) | (weights.green & 255) << 8 | (third & 255) << 16);
}

// Pixels 0 to 3 and 16 to 19, four bytes each, so that packing within lanes ends in order.
template <int channels>
__m256i load_eight(const uint8_t* pixels) {
  const __m256i bytes =
      _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(pixels + ptrdiff_t{16} * channels),
                          reinterpret_cast<const __m128i*>(pixels));
  if (channels == 4) return bytes;
  const __m128i spread = _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1);
  return _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(spread));
}

// The weighted sum of each of sixteen pixels.
__m256i weigh(__m256i a, __m256i b, __m256i weights) {
  const __m256i ones = _mm256_set1_epi16(1);
  return _mm256_packs_epi32(_mm256_madd_epi16(_mm256_maddubs_epi16(a, weights), ones),
                            _mm256_madd_epi16(_mm256_maddubs_epi16(b, weights), ones));
}

// (sums + half) >> bits, without overflow.
__m256i rounded(__m256i sums, int bits) {
  return _mm256_mulhrs_epi16(sums, _mm256_set1_epi16(int16_t(1 << (15 - bits))));
}

template <int channels>
int split_blocks(const uint8_t* pixels, int width, bool blue_first, uint8_t* luma, uint8_t* blue,
                 uint8_t* red) {
  const __m256i to_luma = as_bytes(luma_weights, blue_first);
  const __m256i to_blue = as_bytes(blue_weights, blue_first);
  const __m256i to_red = as_bytes(red_weights, blue_first);
  constexpr ptrdiff_t four = ptrdiff_t{4} * channels;
  constexpr int overread = channels == 3 ? 2 : 0;
  int x = 0;
  for (; x + block + overread <= width; x += block, pixels += ptrdiff_t{block} * channels) {
    const __m256i a = load_eight<channels>(pixels);
    const __m256i b = load_eight<channels>(pixels + four);
    const __m256i c = load_eight<channels>(pixels + 2 * four);
    const __m256i d = load_eight<channels>(pixels + 3 * four);
    _mm256_storeu_si256(
        reinterpret_cast<__m256i*>(luma + x),
        _mm256_packus_epi16(rounded(weigh(a, b, to_luma), 7), rounded(weigh(c, d, to_luma), 7)));

    const __m256i blues = _mm256_hadd_epi16(weigh(a, b, to_blue), weigh(c, d, to_blue));
    const __m256i reds = _mm256_hadd_epi16(weigh(a, b, to_red), weigh(c, d, to_red));
    const __m256i centred = _mm256_packs_epi16(rounded(blues, 8), rounded(reds, 8));
    const __m256i chroma = _mm256_xor_si256(centred, _mm256_set1_epi8(-128));
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(red + x / 2),
                         reinterpret_cast<__m128i*>(blue + x / 2),
                         _mm256_permute4x64_epi64(chroma, 0b11'01'10'00));
  }
  return x;
}

void split_colour(const uint8_t* pixels, int width, int channels, bool blue_first, uint8_t* luma,
                  uint8_t* blue, uint8_t* red) {
  const int done = channels == 3 ? split_blocks<3>(pixels, width, blue_first, luma, blue, red)
                                 : split_blocks<4>(pixels, width, blue_first, luma, blue, red);
  scalar::split_colour(pixels + ptrdiff_t{done} * channels, width - done, channels, blue_first,
                       luma + done, blue + done / 2, red + done / 2);
}

}  // namespace

void install(ColourKernels& kernels) { kernels.split_colour = split_colour; }

}  // namespace recto::avx2
