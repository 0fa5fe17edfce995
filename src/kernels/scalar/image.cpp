// The image passes in plain C++. They define the answer that every other level must give.
#include <algorithm>

#include "kernels/cubic_weights.hpp"
#include "kernels/image_kernels.hpp"

namespace recto::scalar {
namespace {

void cell_extremes(const uint8_t* pixels, ptrdiff_t stride, int rows, int cells, uint8_t* darkest,
                   uint8_t* lightest) {
  for (int cell = 0; cell < cells; ++cell, pixels += cell_size) {
    uint8_t low = 255;
    uint8_t high = 0;
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < cell_size; ++x) {
        low = std::min(low, pixels[y * stride + x]);
        high = std::max(high, pixels[y * stride + x]);
      }
    }
    darkest[cell] = low;
    lightest[cell] = high;
  }
}

template <bool lightest>
void extreme_of_rows(const uint8_t* pixels, ptrdiff_t stride, int rows, int width, uint8_t* out) {
  for (int x = 0; x < width; ++x) {
    uint8_t extreme = pixels[x];
    for (int y = 1; y < rows; ++y) {
      const uint8_t pixel = pixels[y * stride + x];
      extreme = lightest ? std::max(extreme, pixel) : std::min(extreme, pixel);
    }
    out[x] = extreme;
  }
}

void threshold_row(const uint8_t* pixels, const uint8_t* thresholds, int words, uint64_t* bits) {
  for (int word = 0; word < words; ++word, pixels += 64, thresholds += 64 / cell_size) {
    uint64_t dark = 0;
    for (int x = 0; x < 64; ++x) dark |= uint64_t{pixels[x] < thresholds[x / cell_size]} << x;
    bits[word] = dark;
  }
}

void brighten_row(const uint8_t* pixels, const uint16_t* gains, int cells, uint8_t* out) {
  for (int x = 0; x < cells * cell_size; ++x) {
    out[x] = uint8_t(std::min(255, pixels[x] * gains[x / cell_size] / 256));
  }
}

void blend_rows(const uint8_t* pixels, ptrdiff_t stride, const int16_t* weights, int rows,
                int width, uint8_t* out) {
  for (int x = 0; x < width; ++x) {
    int32_t sum = blend_one / 2;
    for (int y = 0; y < rows; ++y) sum += pixels[y * stride + x] * weights[y];
    out[x] = uint8_t(std::clamp(sum >> 14, 0, 255));
  }
}

void transpose(const uint8_t* pixels, ptrdiff_t stride, int width, int height, uint8_t* out,
               ptrdiff_t out_stride) {
  constexpr int band = 32;  // Rows that stay in the cache together.
  for (int top = 0; top < height; top += band) {
    const int bottom = std::min(top + band, height);
    for (int x = 0; x < width; ++x) {
      for (int y = top; y < bottom; ++y) out[x * out_stride + y] = pixels[y * stride + x];
    }
  }
}

}  // namespace

void sample_line(const uint8_t* pixels, ptrdiff_t stride, SampleLine line, int count,
                 uint8_t* out) {
  for (int n = 0; n < count; ++n, line.x += line.dx, line.y += line.dy) {
    const uint8_t* const square = pixels + (line.y >> 16) * stride + (line.x >> 16);
    const int16_t* const weights = cubic_weights.at(line.x, line.y);
    int32_t sum = blend_one / 2;
    for (int i = 0; i < 16; ++i) sum += square[i / 4 * stride + i % 4] * weights[i];
    out[n] = uint8_t(std::clamp(sum >> 14, 0, 255));
  }
}

void install(ImageKernels& kernels) {
  kernels = {.cell_extremes = cell_extremes,
             .darkest_of_rows = extreme_of_rows<false>,
             .lightest_of_rows = extreme_of_rows<true>,
             .threshold_row = threshold_row,
             .brighten_row = brighten_row,
             .blend_rows = blend_rows,
             .transpose = transpose,
             .sample_line = sample_line};
}

}  // namespace recto::scalar
