// The weights of 4 x 4 pixels in a bicubic sample, for each place between the middle four.
#pragma once

#include <cstdint>

#include "kernels/image_kernels.hpp"

namespace recto {
namespace {

struct CubicWeights {
  static constexpr int phases = 16;

  alignas(32) int16_t of[phases][phases][16]{};  // By y and x. Each set sums to blend_one.

  // Keys' cubic with a = -3/4, as in prepare/resample.cpp.
  constexpr CubicWeights() {
    constexpr int n = phases;
    constexpr int one = 128;
    int taps[n][4]{};
    for (int t = 0; t < n; ++t) {
      taps[t][0] = -(3 * t * (n - t) * (n - t) * one / (2 * n * n * n) + 1) / 2;
      taps[t][3] = -(3 * t * t * (n - t) * one / (2 * n * n * n) + 1) / 2;
      taps[t][2] = (t * (3 * n * n + 6 * t * n - 5 * t * t) * one / (2 * n * n * n) + 1) / 2;
      taps[t][1] = one - taps[t][0] - taps[t][2] - taps[t][3];
    }
    for (int y = 0; y < n; ++y) {
      for (int x = 0; x < n; ++x) {
        for (int i = 0; i < 16; ++i) of[y][x][i] = int16_t(taps[y][i / 4] * taps[x][i % 4]);
      }
    }
  }

  [[nodiscard]] constexpr const int16_t* at(int32_t x, int32_t y) const {
    return of[y >> 12 & (phases - 1)][x >> 12 & (phases - 1)];
  }
};

inline constexpr CubicWeights cubic_weights;

}  // namespace
}  // namespace recto
