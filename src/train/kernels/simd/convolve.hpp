// The convolution with its pooling and tanh, forwards and backwards.
#pragma once

#include "train/kernels/simd/arithmetic.hpp"

namespace recto::train {
namespace {

// Places in a cell and taps of a filter are both numbered column by column.
inline Vector pixel(const PooledColumn& column, int cell, int place, int tap) {
  const int x = place / window + tap / window;
  const int y = cell * window + place % window + tap % window;
  return all(column.pixels[x * column.pitch + y]);
}

// Tanh only ever rises, so it is taken of the winner alone.
inline void convolve(const PooledColumn& column, const float* filters) {
  for (int lane = 0; lane < panel; lane += lanes) {
    for (int cell = 0; cell < column.cells; ++cell) {
      Vector best = all(impossible);
      Vector winner = all(0);
#pragma GCC unroll 9
      for (int place = 0; place < window_area; ++place) {
        Vector sum = load(filters + window_area * panel + lane);
#pragma GCC unroll 9
        for (int tap = 0; tap < window_area; ++tap) {
          sum = fused(pixel(column, cell, place, tap), load(filters + tap * panel + lane), sum);
        }
        winner = sum > best ? all(float(place)) : winner;
        best = larger(sum, best);
      }
      store(column.outputs + cell * column.output_stride + lane, hyperbolic_tangent(best));
      store(column.winners + cell * column.winner_stride + lane, winner);
    }
  }
}

inline void convolve_back(const PooledColumn& column, const float* errors, ptrdiff_t error_stride,
                          float* gradient) {
  for (int lane = 0; lane < panel; lane += lanes) {
    Vector sums[window_area + 1] = {};
    for (int cell = 0; cell < column.cells; ++cell) {
      const Vector output = load(column.outputs + cell * column.output_stride + lane);
      const Vector winner = load(column.winners + cell * column.winner_stride + lane);
      const Vector error = load(errors + cell * error_stride + lane) * tangent_slope(output);
      sums[window_area] += error;
#pragma GCC unroll 9
      for (int place = 0; place < window_area; ++place) {
        const Vector share = winner == all(float(place)) ? error : all(0);
#pragma GCC unroll 9
        for (int tap = 0; tap < window_area; ++tap) {
          sums[tap] = fused(pixel(column, cell, place, tap), share, sums[tap]);
        }
      }
    }
#pragma GCC unroll 10
    for (int tap = 0; tap <= window_area; ++tap) {
      float* const total = gradient + tap * panel + lane;
      store(total, load(total) + sums[tap]);
    }
  }
}

}  // namespace
}  // namespace recto::train
