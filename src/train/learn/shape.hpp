// Where each weight of a network lies in the one array that training works on.
#pragma once

#include <cstddef>
#include <vector>

#include "train/learn/rows.hpp"
#include "train/model/float_weights.hpp"

namespace recto::train {

// A matrix, stored panel of outputs by panel: for each, a row for every input and one of biases.
// Layers are widened to whole panels with zero weights, which no gradient ever moves.
struct Dense {
  size_t offset = 0;
  int inputs = 0;
  int outputs = 0;

  [[nodiscard]] int panels() const { return outputs / panel; }
  [[nodiscard]] ptrdiff_t panel_size() const { return ptrdiff_t{inputs + 1} * panel; }
  // The bias is input number `inputs`.
  [[nodiscard]] size_t index(int input, int output) const {
    return offset + size_t(output / panel * panel_size() + input * panel + output % panel);
  }
  [[nodiscard]] size_t end() const { return index(0, outputs); }
};

struct Lstm {
  Dense gates;  // From the layer's inputs and then its own outputs, to the four gates in turn.
  int size = 0;
  bool reversed = false;

  [[nodiscard]] int inputs() const { return gates.inputs - size; }
};

// The matrices lie in the order of these members.
struct Shape {
  Dense convolution;
  Lstm summary;
  std::vector<Lstm> layers;
  Dense softmax;

  int height = 0;
  int classes = 0;
  int null_class = 0;

  [[nodiscard]] size_t size() const { return softmax.end(); }
};

Shape shape_of(const FloatWeights& weights);

Floats packed(const FloatWeights& weights);
// `like`, with the values that packed() would turn into `values`.
FloatWeights unpacked(const Floats& values, FloatWeights like);

}  // namespace recto::train
