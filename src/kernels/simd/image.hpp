// The image passes, for vectors of one or two 128-bit parts. Include a vector layer first.
#pragma once

#include "kernels/colour_kernels.hpp"
#include "kernels/image_kernels.hpp"

namespace recto {
namespace {

inline constexpr int cells_per_vector = vector_bytes / cell_size;
using Cells [[gnu::vector_size(vector_bytes)]] = uint64_t;  // A lane is one row of a cell.

// Copies `count` bytes, or all `size` if those are fewer. `size` is a power of two.
template <int size>
RECTO_INLINE void copy_at_most(void* to, const void* from, ptrdiff_t count) {
  if (count >= size) [[likely]] {
    __builtin_memcpy(to, from, size);
    return;
  }
  RECTO_UNROLL
  for (int piece = size / 2; piece > 0; piece /= 2) {
    const ptrdiff_t done = count & -(2 * piece);
    if ((count & piece) != 0) {
      __builtin_memcpy(static_cast<char*>(to) + done, static_cast<const char*>(from) + done, piece);
    }
  }
}

RECTO_INLINE void store_at_most(uint8_t* to, Bytes v, ptrdiff_t count) {
  if (count >= vector_bytes) [[likely]]
    return store(to, v);
  const Bytes in_memory = v;
  copy_at_most<vector_bytes>(to, &in_memory, count);
}

RECTO_INLINE Bytes lane_numbers() {
  static constexpr uint8_t numbers[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                          11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                          22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
  return load(numbers);
}

template <bool lightest>
RECTO_INLINE Bytes extreme(Bytes a, Bytes b) {
  return lightest ? maximum(a, b) : minimum(a, b);
}

template <bool lightest>
RECTO_INLINE void store_cell_extremes(uint8_t* to, Bytes columns, int count) {
  RECTO_UNROLL
  for (int bits = 32; bits >= 8; bits /= 2) {
    columns = extreme<lightest>(columns, Bytes(Cells(columns) >> bits));
  }
  uint32_t cells = 0;
  RECTO_UNROLL
  for (int n = 0; n < cells_per_vector; ++n) cells |= uint32_t{columns[n * cell_size]} << (8 * n);
  copy_at_most<cells_per_vector>(to, &cells, count);
}

inline void cell_extremes(const uint8_t* pixels, ptrdiff_t stride, int rows, int cells,
                          uint8_t* darkest, uint8_t* lightest) {
  for (int cell = 0; cell < cells; cell += cells_per_vector, pixels += vector_bytes) {
    Bytes low = load(pixels);
    Bytes high = low;
    for (int y = 1; y < rows; ++y) {
      const Bytes row = load(pixels + y * stride);
      low = minimum(low, row);
      high = maximum(high, row);
    }
    store_cell_extremes<false>(darkest + cell, low, cells - cell);
    store_cell_extremes<true>(lightest + cell, high, cells - cell);
  }
}

template <bool lightest>
void extreme_of_rows(const uint8_t* pixels, ptrdiff_t stride, int rows, int width, uint8_t* out) {
  for (int x = 0; x < width; x += vector_bytes) {
    Bytes best = load(pixels + x);
    for (int y = 1; y < rows; ++y) best = extreme<lightest>(best, load(pixels + y * stride + x));
    store_at_most(out + x, best, width - x);
  }
}

inline void threshold_row(const uint8_t* pixels, const uint8_t* thresholds, int words,
                          uint64_t* bits) {
  const Bytes lanes = lane_numbers();
  for (int word = 0; word < words; ++word, pixels += 64, thresholds += 64 / cell_size) {
    const auto of_cells = Bytes(Cells{} + load_as<uint64_t>(thresholds));
    uint64_t dark = 0;
    RECTO_UNROLL
    for (int x = 0; x < 64; x += vector_bytes) {
      const Bytes of_pixels = shuffle(of_cells, (lanes + uint8_t(x)) / cell_size);
      dark |= uint64_t{lanes_below(load(pixels + x), of_pixels)} << x;
    }
    bits[word] = dark;
  }
}

inline void brighten_row(const uint8_t* pixels, const uint16_t* gains, int cells, uint8_t* out) {
  // For each part, the two bytes of the gain of its first cell.
  const Bytes first_gain = lane_numbers() / part_bytes * 4 + lane_numbers() % 2;
  for (ptrdiff_t cell = 0; cell < cells; cell += cells_per_vector) {
    uint64_t some = 0;
    if (cells - cell >= 4) [[likely]] {
      some = load_as<uint64_t>(gains + cell);
    } else {
      for (int n = 0; n < cells - cell; ++n) some |= uint64_t{gains[cell + n]} << (16 * n);
    }
    const auto of_cells = Bytes(Cells{} + some);
    const Bytes v = load(pixels + cell * cell_size);
    const Words low = multiply_high(zip_low(Bytes{}, v), shuffle(of_cells, first_gain));
    const Words high = multiply_high(zip_high(Bytes{}, v), shuffle(of_cells, first_gain + 2));
    store_at_most(out + cell * cell_size, narrow(low, high), (cells - cell) * cell_size);
  }
}

inline void blend_rows(const uint8_t* pixels, ptrdiff_t stride, const int16_t* weights, int rows,
                       int width, uint8_t* out) {
  for (int x = 0; x < width; x += vector_bytes) {
    const Ints half = Ints{} + blend_one / 2;
    Ints sums[4] = {half, half, half, half};
    const auto add_rows = [&](Bytes first, Bytes second, uint32_t two_weights) {
      const auto both = Words(Ints{} + int32_t(two_weights));
      const Bytes low = zip_low(first, second);
      const Bytes high = zip_high(first, second);
      sums[0] += multiply_pairs(Words(zip_low(low, Bytes{})), both);
      sums[1] += multiply_pairs(Words(zip_high(low, Bytes{})), both);
      sums[2] += multiply_pairs(Words(zip_low(high, Bytes{})), both);
      sums[3] += multiply_pairs(Words(zip_high(high, Bytes{})), both);
    };
    int y = 0;
    for (; y + 1 < rows; y += 2) {
      const uint8_t* const row = pixels + y * stride + x;
      add_rows(load(row), load(row + stride), load_as<uint32_t>(weights + y));
    }
    if (y < rows) add_rows(load(pixels + y * stride + x), Bytes{}, uint16_t(weights[y]));
    const Bytes blended =
        narrow(narrow(sums[0] >> 14, sums[1] >> 14), narrow(sums[2] >> 14, sums[3] >> 14));
    store_at_most(out + x, blended, width - x);
  }
}

// Up to sixteen rows of up to one vector. Four perfect shuffles transpose each 16 x 16 part.
RECTO_INLINE void transpose_block(const uint8_t* pixels, ptrdiff_t stride, int width, int height,
                                  uint8_t* out, ptrdiff_t out_stride) {
  Bytes rows[2][part_bytes];
  RECTO_UNROLL
  for (int y = 0; y < part_bytes; ++y) rows[0][y] = load(pixels + (y < height ? y : 0) * stride);
  RECTO_UNROLL
  for (int round = 0; round < 4; ++round) {
    const Bytes* const from = rows[round % 2];
    RECTO_UNROLL
    for (int y = 0; y < part_bytes; y += 2) {
      rows[1 - round % 2][y] = zip_low(from[y / 2], from[y / 2 + part_bytes / 2]);
      rows[1 - round % 2][y + 1] = zip_high(from[y / 2], from[y / 2 + part_bytes / 2]);
    }
  }
  for (int first = 0; first < vector_bytes; first += part_bytes) {
    for (int x = 0; x < part_bytes && first + x < width; ++x, out += out_stride) {
      copy_at_most<part_bytes>(out, reinterpret_cast<const uint8_t*>(&rows[0][x]) + first, height);
    }
  }
}

inline void transpose(const uint8_t* pixels, ptrdiff_t stride, int width, int height, uint8_t* out,
                      ptrdiff_t out_stride) {
  constexpr int band = 64;  // Rows that fill a cache line of the output.
  for (int top = 0; top < height; top += band) {
    for (int x = 0; x < width; x += vector_bytes) {
      if (height < part_bytes) {
        transpose_block(pixels + x, stride, width - x, height, out + x * out_stride, out_stride);
        continue;
      }
      for (int next = top; next < top + band && next < height; next += part_bytes) {
        const int y = next + part_bytes <= height ? next : height - part_bytes;
        transpose_block(pixels + y * stride + x, stride, width - x, part_bytes,
                        out + x * out_stride + y, out_stride);
      }
    }
  }
}

// Each of the two converts whole vectors of pixels with that many channels, and says how many.
template <auto of_three, auto of_four>
void split_colour(const uint8_t* pixels, int width, int channels, bool blue_first, uint8_t* luma,
                  uint8_t* blue, uint8_t* red) {
  const int done = (channels == 3 ? of_three : of_four)(pixels, width, blue_first, luma, blue, red);
  scalar::split_colour(pixels + ptrdiff_t{done} * channels, width - done, channels, blue_first,
                       luma + done, blue + done / 2, red + done / 2);
}

inline void install_image(ImageKernels& kernels) {
  kernels.cell_extremes = cell_extremes;
  kernels.darkest_of_rows = extreme_of_rows<false>;
  kernels.lightest_of_rows = extreme_of_rows<true>;
  kernels.threshold_row = threshold_row;
  kernels.brighten_row = brighten_row;
  kernels.blend_rows = blend_rows;
  kernels.transpose = transpose;
}

}  // namespace
}  // namespace recto
