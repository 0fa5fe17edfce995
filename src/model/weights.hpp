// The network of a model: a list of layers with their matrices.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/layer_types.hpp"

namespace recto {

// Output r is (sum of row[j] x[j] + 127 row[inputs]) scales[r] / 127, where 127 in x means 1.
// It points into the model's file.
struct Matrix {
  int outputs = 0;
  int inputs = 0;
  std::span<const int8_t> values;  // Rows of `inputs` weights and a bias, each in [-127, 127].
  std::vector<double> scales;      // One for each output: finite and not negative.

  // Only in a float model, which is quantised as it is read.
  std::span<const uint8_t> floats{};                       // The floats or doubles in the file.
  std::shared_ptr<const std::vector<int8_t>> quantised{};  // Holds `values`.
};

// Reading uses these two with Matrix, and training with a matrix of floats.
template <typename AnyMatrix>
struct BasicLayer {
  LayerKind kind = LayerKind::softmax;
  // One, or an LSTM's candidate, input, forget and output gates. The columns of a gate are the
  // layer's inputs, then its previous outputs.
  std::vector<AnyMatrix> matrices;

  [[nodiscard]] const LayerType& type() const { return layer_types[size_t(kind)]; }
  [[nodiscard]] int outputs() const { return matrices[0].outputs; }
  [[nodiscard]] int recurrent_inputs() const { return type().is_lstm() ? outputs() : 0; }
  [[nodiscard]] int inputs() const { return matrices[0].inputs - recurrent_inputs(); }
};

template <typename AnyMatrix>
struct BasicWeights {
  int height = 0;                             // Of a line, in pixels.
  std::vector<BasicLayer<AnyMatrix>> layers;  // Each takes the tensor that the one before gives.
  int null_class = 0;                         // The CTC blank.

  [[nodiscard]] int classes() const { return layers.back().outputs(); }
};

using Layer = BasicLayer<Matrix>;
using Weights = BasicWeights<Matrix>;

}  // namespace recto
