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

// The inputs that an output of a strided convolution is computed from. The columns of its matrix
// are [row][column][channel]. A line is padded with zeros at its ends, but not above or below.
struct Footprint {
  Point window{1, 1};
  Point stride{1, 1};

  [[nodiscard]] int output_rows(int rows) const { return (rows - window.y) / stride.y + 1; }
  [[nodiscard]] int left_padding() const { return (window.x - stride.x) / 2; }
  // With the padding at both ends.
  [[nodiscard]] int input_columns(int outputs) const { return (outputs - 1) * stride.x + window.x; }
};

// Reading uses these two with Matrix, and training with a matrix of floats.
template <typename AnyMatrix>
struct BasicLayer {
  LayerKind kind = LayerKind::softmax;
  // One, or an LSTM's candidate, input, forget and output gates. The columns of a gate are the
  // layer's inputs, then its previous outputs.
  std::vector<AnyMatrix> matrices;
  Footprint footprint{};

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

  [[nodiscard]] bool tells_styles() const {
    return layers.back().kind == LayerKind::styled_softmax;
  }
  [[nodiscard]] int classes() const {
    return layers.back().outputs() - (tells_styles() ? type_styles : 0);
  }
  // The layers at its start, if they are of that kind.
  [[nodiscard]] std::span<const BasicLayer<AnyMatrix>> strided_convolutions() const {
    size_t count = 0;
    while (count < layers.size() && layers[count].kind == LayerKind::strided_convolution) ++count;
    return {layers.data(), count};
  }
};

// What keeps the strided convolutions from leading to a sequence, or null.
template <typename AnyMatrix>
const char* misfit_of_convolutions(const BasicWeights<AnyMatrix>& weights) {
  int rows = weights.height;
  for (const auto& layer : weights.strided_convolutions()) {
    const auto [window, stride] = layer.footprint;
    if (stride.x != (&layer == weights.layers.data() ? 3 : 1))
      return "a stride along the line other than 3 in the first convolution and 1 in the others";
    if (window.x < stride.x || window.y > rows)
      return "a convolution that is narrower than its stride or taller than its input";
    if (layer.outputs() % 16 != 0) return "a convolution whose outputs are no multiple of 16";
    rows = layer.footprint.output_rows(rows);
  }
  const bool has_any = !weights.strided_convolutions().empty();
  return has_any && rows > 1 ? "convolutions that leave more than one row" : nullptr;
}

using Layer = BasicLayer<Matrix>;
using Weights = BasicWeights<Matrix>;

}  // namespace recto
