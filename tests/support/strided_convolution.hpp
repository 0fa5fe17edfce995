// The strided convolution, straight from its definition.
#pragma once

#include <algorithm>
#include <vector>

#include "model/weights.hpp"

namespace recto::test {

template <typename Real>
using Features = std::vector<std::vector<std::vector<Real>>>;  // [row][column][channel]

// `sums` multiplies a window by the layer's matrix.
template <typename Real, typename Sums>
Features<Real> convolve_strided(const Features<Real>& in, const Footprint& footprint,
                                const Sums& sums) {
  const auto [window, stride] = footprint;
  const int columns = int(in[0].size());
  const std::vector<Real> zeros(in[0][0].size());
  Features<Real> out;
  for (int top = 0; top + window.y <= int(in.size()); top += stride.y) {
    out.emplace_back();
    for (int step = 0; step < columns / stride.x; ++step) {
      std::vector<Real> inputs;
      for (int tap = 0; tap < window.x * window.y; ++tap) {
        const int x = step * stride.x - (window.x - stride.x) / 2 + tap % window.x;
        const auto& features = x >= 0 && x < columns ? in[top + tap / window.x][x] : zeros;
        inputs.insert(inputs.end(), features.begin(), features.end());
      }
      out.back().push_back(sums(inputs));
      for (Real& sum : out.back().back()) sum = std::clamp<Real>(sum, 0, 2);
    }
  }
  return out;
}

}  // namespace recto::test
