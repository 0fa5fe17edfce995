// A network in floating point, as training changes it. The layout is that of model/weights.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace recto::train {

// The inputs of the convolution.
constexpr int window_pixels = 3 * 3;

struct FloatMatrix {
  int outputs = 0;
  int inputs = 0;
  std::vector<float> values;  // Rows of `inputs` weights and a bias.
};

struct RealLstm {
  // Candidate, input, forget, output. Columns: the layer's inputs, then its previous outputs.
  std::array<FloatMatrix, 4> gates;
  bool reversed = false;  // Runs from right to left.
};

struct FloatWeights {
  int height = 0;  // Of a line, in pixels.
  FloatMatrix convolution;
  RealLstm summary;
  std::vector<RealLstm> layers;
  FloatMatrix softmax;
  int null_class = 0;  // The CTC blank.
};

// Calls visit(matrix) for each, from the convolution to the softmax.
template <typename Weights, typename Visit>
void for_each_matrix(Weights& weights, const Visit& visit) {
  visit(weights.convolution);
  for (auto& gate : weights.summary.gates) visit(gate);
  for (auto& layer : weights.layers) {
    for (auto& gate : layer.gates) visit(gate);
  }
  visit(weights.softmax);
}

inline size_t parameter_count(const FloatWeights& weights) {
  size_t count = 0;
  for_each_matrix(weights, [&](const FloatMatrix& matrix) { count += matrix.values.size(); });
  return count;
}

}  // namespace recto::train
