// A network in floating point, as training changes it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/weights.hpp"

namespace recto::train {

struct FloatMatrix {
  int outputs = 0;
  int inputs = 0;
  std::vector<float> values;  // Rows of `inputs` weights and a bias.

  [[nodiscard]] std::span<float> row(int output) {
    return std::span(values).subspan(size_t(output) * (inputs + 1), inputs + 1);
  }
};

using FloatLayer = BasicLayer<FloatMatrix>;
using FloatWeights = BasicWeights<FloatMatrix>;

// Calls visit(matrix) for each, from the first layer to the last.
template <typename AnyWeights, typename Visit>
void for_each_matrix(AnyWeights& weights, const Visit& visit) {
  for (auto& layer : weights.layers) {
    for (auto& matrix : layer.matrices) visit(matrix);
  }
}

inline size_t parameter_count(const FloatWeights& weights) {
  size_t count = 0;
  for_each_matrix(weights, [&](const FloatMatrix& matrix) { count += matrix.values.size(); });
  return count;
}

}  // namespace recto::train
