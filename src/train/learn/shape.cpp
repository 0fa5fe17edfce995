#include "train/learn/shape.hpp"

namespace recto::train {
namespace {

Lstm lstm_after(const Dense& before, int inputs, const RealLstm& lstm) {
  const int size = in_whole_panels(lstm.gates[0].outputs);
  return {{before.end(), inputs + size, 4 * size}, size, lstm.reversed};
}

// The last `fed_back` inputs of the matrix are padded apart from those before them.
template <typename Matrix, typename Visit>
void visit_matrix(Matrix& matrix, const Dense& dense, int first_output, int fed_back,
                  const Visit& visit) {
  const int fed_forward = matrix.inputs - fed_back;
  const int padding = dense.inputs - in_whole_panels(fed_back) - fed_forward;
  auto value = matrix.values.begin();
  for (int output = first_output; output < first_output + matrix.outputs; ++output) {
    for (int input = 0; input < matrix.inputs; ++input) {
      visit(*value++, dense.index(input < fed_forward ? input : input + padding, output));
    }
    visit(*value++, dense.index(dense.inputs, output));
  }
}

// Calls visit(weight, its index in the array).
template <typename Weights, typename Visit>
void visit_weights(Weights& weights, const Shape& shape, const Visit& visit) {
  const auto visit_lstm = [&](auto& real, const Lstm& lstm) {
    int first_output = 0;
    for (auto& gate : real.gates) {
      visit_matrix(gate, lstm.gates, first_output, gate.outputs, visit);
      first_output += lstm.size;
    }
  };
  visit_matrix(weights.convolution, shape.convolution, 0, 0, visit);
  visit_lstm(weights.summary, shape.summary);
  for (size_t n = 0; n < shape.layers.size(); ++n) visit_lstm(weights.layers[n], shape.layers[n]);
  visit_matrix(weights.softmax, shape.softmax, 0, 0, visit);
}

}  // namespace

Shape shape_of(const FloatWeights& weights) {
  Shape shape;
  shape.convolution = {0, window_area, in_whole_panels(weights.convolution.outputs)};
  shape.summary = lstm_after(shape.convolution, shape.convolution.outputs, weights.summary);
  Lstm last = shape.summary;
  for (const RealLstm& layer : weights.layers) {
    last = shape.layers.emplace_back(lstm_after(last.gates, last.size, layer));
  }
  shape.softmax = {last.gates.end(), last.size, in_whole_panels(weights.softmax.outputs)};
  shape.height = weights.height;
  shape.classes = weights.softmax.outputs;
  shape.null_class = weights.null_class;
  return shape;
}

Floats packed(const FloatWeights& weights) {
  const Shape shape = shape_of(weights);
  Floats values(shape.size());
  visit_weights(weights, shape, [&](float weight, size_t index) { values[index] = weight; });
  return values;
}

FloatWeights unpacked(const Floats& values, FloatWeights like) {
  visit_weights(like, shape_of(like), [&](float& weight, size_t index) { weight = values[index]; });
  return like;
}

}  // namespace recto::train
