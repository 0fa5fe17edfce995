#include "train/learn/state.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace recto::train {
namespace {

// A network that starts badly outputs only blanks for thousands of updates. With these choices the
// input reaches the last layer from the start, and that phase ends within two hundred.

// Each of n weights is within sqrt(gain / n) of zero. An LSTM's gates start half open and pass a
// quarter of the signal, so the forward gain is large.
constexpr float forward_gain = 24;
constexpr float feedback_gain = 1;
// A ReLU passes half of the signal. This leaves most of its outputs far below their ceiling.
constexpr float rectifier_gain = 5;
constexpr float pixel_gain = 1.5F;
// The LSTM down a column has to remember the letters when it reaches the background below them.
constexpr float column_forget_bias = 3;
// Most steps are blank. Without this bias, every layer would saturate to predict that.
constexpr float blank_bias = 6;

void fill(std::span<float> weights, float gain, Random& random) {
  for (float& weight : weights) weight = random.within(std::sqrt(gain / float(weights.size())));
}

void fill(FloatLayer& layer, bool is_first, Random& random) {
  const float gain = layer.kind != LayerKind::strided_convolution ? forward_gain
                     : is_first                                   ? pixel_gain
                                                                  : rectifier_gain;
  for (FloatMatrix& matrix : layer.matrices) {
    for (int output = 0; output < matrix.outputs; ++output) {
      const std::span<float> row = matrix.row(output);
      fill(row.first(layer.inputs()), gain, random);
      fill(row.subspan(layer.inputs(), layer.recurrent_inputs()), feedback_gain, random);
      row.back() = 0;
      // Plain background, whose pixels are 1, gives no signal.
      if (layer.kind == LayerKind::convolution)
        row.back() = -std::accumulate(row.begin(), row.end(), 0.0F);
    }
  }
  if (layer.kind != LayerKind::column_lstm) return;
  FloatMatrix& forget = layer.matrices[2];
  for (int cell = 0; cell < forget.outputs; ++cell) forget.row(cell).back() = column_forget_bias;
}

}  // namespace

FloatWeights random_weights(FloatWeights like, Random random) {
  for (FloatLayer& layer : like.layers) fill(layer, &layer == like.layers.data(), random);
  like.layers.back().matrices[0].row(like.null_class).back() = blank_bias;
  return like;
}

const LogRow& State::best_row() const {
  const LogRow* found = &log.front();
  for (const LogRow& row : log) {
    if (row.eval_error && *row.eval_error <= *found->eval_error) found = &row;
  }
  return *found;
}

State first_state(const FloatWeights& weights) {
  FloatWeights zeros = weights;
  for_each_matrix(zeros, [](FloatMatrix& matrix) { std::ranges::fill(matrix.values, 0.0F); });
  return {.log = {LogRow{}},
          .weights = weights,
          .momentum = zeros,
          .variance = zeros,
          .average = weights,
          .best = weights};
}

}  // namespace recto::train
