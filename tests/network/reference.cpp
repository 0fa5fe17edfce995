#include "network/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/strided_convolution.hpp"

namespace recto::test {
namespace {

Vector times(const Matrix& matrix, const Vector& x) {
  Vector y(matrix.outputs);
  for (size_t r = 0; r < y.size(); ++r) {
    const int8_t* const row = &matrix.values[r * (x.size() + 1)];
    y[r] = std::transform_reduce(x.begin(), x.end(), row, float(row[x.size()])) *
           float(matrix.scales[r]);
  }
  return y;
}

float sigmoid(float x) { return 1 / (1 + std::exp(-x)); }

std::vector<Vector> run_lstm(const Layer& lstm, std::vector<Vector> sequence) {
  if (lstm.kind == LayerKind::reverse_lstm) std::reverse(sequence.begin(), sequence.end());
  Vector cells(lstm.outputs());
  Vector outputs(cells.size());
  for (Vector& x : sequence) {
    x.insert(x.end(), outputs.begin(), outputs.end());
    const Vector candidate = times(lstm.matrices[0], x);
    const Vector input = times(lstm.matrices[1], x);
    const Vector forget = times(lstm.matrices[2], x);
    const Vector output = times(lstm.matrices[3], x);
    for (size_t n = 0; n < cells.size(); ++n) {
      cells[n] = sigmoid(forget[n]) * cells[n] + sigmoid(input[n]) * std::tanh(candidate[n]);
      cells[n] = std::clamp(cells[n], -100.F, 100.F);
      outputs[n] = sigmoid(output[n]) * std::tanh(cells[n]);
    }
    x = outputs;
  }
  if (lstm.kind == LayerKind::reverse_lstm) std::reverse(sequence.begin(), sequence.end());
  return sequence;
}

float pixel(const Strip& strip, int x, int y) {
  if (x < 0 || y < 0 || x >= strip.pixels.width() || y >= strip.pixels.height()) return 0;
  const auto above_black = float(strip.pixels.row(y)[x] - strip.black);
  return std::clamp(2 * above_black / float(strip.white - strip.black) - 1, -1.F, 1.F);
}

Vector pooled(const Matrix& convolution, const Strip& strip, int left, int top) {
  Vector largest(convolution.outputs, -1);
  for (int place = 0; place < 9; ++place) {
    Vector around(9);
    for (int tap = 0; tap < 9; ++tap) {
      around[tap] = pixel(strip, left + place % 3 + tap / 3 - 1, top + place / 3 + tap % 3 - 1);
    }
    const Vector sums = times(convolution, around);
    for (size_t n = 0; n < sums.size(); ++n) largest[n] = std::max(largest[n], std::tanh(sums[n]));
  }
  return largest;
}

// The outputs of a styled softmax that follow the classes stay as they are.
Vector log_softmax(Vector logits, int classes) {
  const std::span<float> of_classes(logits.data(), classes);
  const float top = std::ranges::max(of_classes);
  float sum = 0;
  for (const float logit : of_classes) sum += std::exp(logit - top);
  for (float& logit : of_classes) logit -= top + std::log(sum);
  return logits;
}

std::vector<Vector> down_columns(const Weights& weights, const Strip& strip) {
  std::vector<Vector> line;
  for (int left = 0; left + 3 <= strip.pixels.width(); left += 3) {
    std::vector<Vector> column;
    for (int top = 0; top + 3 <= weights.height; top += 3) {
      column.push_back(pooled(weights.layers[0].matrices[0], strip, left, top));
    }
    line.push_back(run_lstm(weights.layers[1], column).back());
  }
  return line;
}

std::vector<Vector> convolved(const Weights& weights, const Strip& strip) {
  Features<float> map(weights.height);
  for (int y = 0; y < weights.height; ++y) {
    for (int x = 0; x < strip.pixels.width(); ++x) map[y].push_back({1 - pixel(strip, x, y)});
  }
  for (const Layer& layer : weights.strided_convolutions()) {
    map = convolve_strided(map, layer.footprint,
                           [&](const Vector& window) { return times(layer.matrices[0], window); });
  }
  return map[0];
}

}  // namespace

std::vector<Vector> reference_scores(const Weights& weights, const Strip& strip) {
  const size_t convolutions = weights.strided_convolutions().size();
  std::vector<Vector> line =
      convolutions > 0 ? convolved(weights, strip) : down_columns(weights, strip);
  for (size_t n = convolutions > 0 ? convolutions : 2; n + 1 < weights.layers.size(); ++n)
    line = run_lstm(weights.layers[n], line);
  for (Vector& step : line)
    step = log_softmax(times(weights.layers.back().matrices[0], step), weights.classes());
  return line;
}

}  // namespace recto::test
