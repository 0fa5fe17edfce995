// The network of a model, as plain matrices. Float models are quantised on the way in.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace recto {

// Output r is (sum of row[j] x[j] + 127 row[inputs]) scales[r] / 127, where 127 in x means 1.
struct Matrix {
  int outputs = 0;
  int inputs = 0;
  std::span<const int8_t> values;  // Rows of `inputs` weights and a bias, each in [-127, 127].
  std::vector<double> scales;      // One for each output: finite and not negative.
};

struct LstmWeights {
  // Candidate, input, forget, output. Columns: the layer's inputs, then its previous outputs.
  std::array<Matrix, 4> gates;
  bool reversed = false;  // Runs from right to left.
};

// 3 x 3 convolution with tanh, 3 x 3 pooling, an LSTM down each column, LSTMs along the line,
// softmax. The matrices point into the Model that they came from.
struct Weights {
  int height = 0;  // Of a line, in pixels.
  Matrix convolution;
  LstmWeights summary;
  std::vector<LstmWeights> layers;
  Matrix softmax;
  int null_class = 0;  // The CTC blank.
};

}  // namespace recto
