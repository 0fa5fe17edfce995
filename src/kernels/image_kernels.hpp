// The passes over pixels. Files built for one instruction set include this: keep it to plain
// declarations, with pointers and sizes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace recto {

// Every kernel may read 64 bytes past the pixels that it is given, and writes only those asked for.
// Strides may be negative.

constexpr int cell_size = 8;
constexpr int blend_one = 1 << 14;

// The darkest and lightest pixel of each of `cells` cells, side by side and 1 to 8 `rows` high.
using CellExtremesFn = void(const uint8_t* pixels, ptrdiff_t stride, int rows, int cells,
                            uint8_t* darkest, uint8_t* lightest);

// For each of `width` columns, the extreme of one or more `rows`.
using ExtremeOfRowsFn = void(const uint8_t* pixels, ptrdiff_t stride, int rows, int width,
                             uint8_t* out);

// Sets bit x % 64 of word x / 64 where pixels[x] < thresholds[x / 8], and clears the others.
using ThresholdRowFn = void(const uint8_t* pixels, const uint8_t* thresholds, int words,
                            uint64_t* bits);

// out[x] = min(255, pixels[x] * gains[x / 8] / 256), for `cells` whole cells. Gains are under 8192.
using BrightenRowFn = void(const uint8_t* pixels, const uint16_t* gains, int cells, uint8_t* out);

// For each of `width` columns, (the weighted sum of `rows` + blend_one / 2) >> 14, within 0..255.
using BlendRowsFn = void(const uint8_t* pixels, ptrdiff_t stride, const int16_t* weights, int rows,
                         int width, uint8_t* out);

// Row y of `pixels` becomes column y of `out`.
using TransposeFn = void(const uint8_t* pixels, ptrdiff_t stride, int width, int height,
                         uint8_t* out, ptrdiff_t out_stride);

// The first of some evenly spaced places and the step to the next, in 1/65536ths of a pixel.
struct SampleLine {
  int32_t x;
  int32_t y;
  int32_t dx;
  int32_t dy;
};

// Bicubic samples at `count` places. Each reads the 4 x 4 pixels from its place rightwards and
// down, and lies that far past the second of them.
using SampleLineFn = void(const uint8_t* pixels, ptrdiff_t stride, SampleLine line, int count,
                          uint8_t* out);

struct ImageKernels {
  CellExtremesFn* cell_extremes;
  ExtremeOfRowsFn* darkest_of_rows;
  ExtremeOfRowsFn* lightest_of_rows;
  ThresholdRowFn* threshold_row;
  BrightenRowFn* brighten_row;
  BlendRowsFn* blend_rows;
  TransposeFn* transpose;
  SampleLineFn* sample_line;
};

namespace scalar {
SampleLineFn sample_line;
void install(ImageKernels& kernels);
}  // namespace scalar

}  // namespace recto
