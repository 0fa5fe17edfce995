#include "train/learn/random_weights.hpp"

#include <cmath>
#include <numeric>
#include <span>

// A network that starts badly spends thousands of updates on saying nothing but blanks. These
// choices make the picture show in the last layer from the start, and end that within two hundred.

namespace recto::train {
namespace {

// Weights lie within the root of a gain over their number. Half-open gates quarter a signal, so
// what is fed forward starts large.
constexpr float forward_gain = 24;
constexpr float feedback_gain = 1;
// The LSTM down a column has to remember the letters when it reaches the ground below them.
constexpr float column_memory = 3;
// Most steps are blank. If its bias did not say so, every layer would saturate to say it.
constexpr float blank_bias = 6;

std::span<float> weights_of(FloatMatrix& matrix, int output) {
  return std::span(matrix.values).subspan(size_t(output) * (matrix.inputs + 1), matrix.inputs);
}

float& bias_of(FloatMatrix& matrix, int output) {
  return matrix.values[size_t(output + 1) * (matrix.inputs + 1) - 1];
}

void fill(std::span<float> weights, float gain, Random& random) {
  for (float& weight : weights) weight = random.within(std::sqrt(gain / float(weights.size())));
}

void fill(FloatMatrix& matrix, int fed_back, Random& random) {
  for (int output = 0; output < matrix.outputs; ++output) {
    fill(weights_of(matrix, output).first(matrix.inputs - fed_back), forward_gain, random);
    fill(weights_of(matrix, output).last(fed_back), feedback_gain, random);
    bias_of(matrix, output) = 0;
  }
}

void fill(RealLstm& lstm, float memory, Random& random) {
  for (FloatMatrix& gate : lstm.gates) fill(gate, gate.outputs, random);
  FloatMatrix& forget = lstm.gates[2];
  for (int cell = 0; cell < forget.outputs; ++cell) bias_of(forget, cell) = memory;
}

}  // namespace

FloatWeights random_weights(FloatWeights like, Random random) {
  fill(like.convolution, 0, random);
  // Plain ground gives no signal.
  for (int filter = 0; filter < like.convolution.outputs; ++filter) {
    const std::span<const float> taps = weights_of(like.convolution, filter);
    bias_of(like.convolution, filter) = -std::accumulate(taps.begin(), taps.end(), 0.0F);
  }
  fill(like.summary, column_memory, random);
  for (RealLstm& layer : like.layers) fill(layer, 0, random);
  fill(like.softmax, 0, random);
  bias_of(like.softmax, like.null_class) = blank_bias;
  return like;
}

}  // namespace recto::train
