// A network with random weights, and lines for it.
#pragma once

#include <algorithm>
#include <deque>
#include <random>
#include <vector>

#include "network/network.hpp"

namespace recto::test {

// Random weights, in sizes that fill no whole panel.
class Synthetic {
 public:
  static constexpr int height = 20;
  static constexpr int classes = 37;

  Synthetic() {
    weights.height = height;
    weights.layers = {{LayerKind::convolution, {matrix(19, 9, 0.005)}},
                      lstm(LayerKind::column_lstm, 19, 21),
                      lstm(LayerKind::forward_lstm, 21, 40),
                      lstm(LayerKind::reverse_lstm, 40, 7),
                      lstm(LayerKind::forward_lstm, 7, 33),
                      {LayerKind::softmax, {matrix(classes, 33, 0.01)}}};
    weights.null_class = 2;
  }

  // Makes each class's logit a tenth of its bias, whatever the line.
  void fix_logits(const std::vector<int>& biases) {
    std::vector<int8_t>& values = values_.back();
    std::fill(values.begin(), values.end(), 0);
    for (size_t code = 0; code < classes; ++code) {
      values[code * 34 + 33] = int8_t(code < biases.size() ? biases[code] : -127);
    }
    weights.layers.back().matrices[0].scales.assign(classes, 0.1);
  }

  // Leaves the convolution, the column LSTM and a softmax.
  void remove_line_lstms() {
    weights.layers.resize(2);
    weights.layers.push_back({LayerKind::softmax, {matrix(classes, 21, 0.01)}});
  }

  // With an LSTM after them or not. A window of pixels fills no whole panel, and one row is unused.
  void use_strided_convolutions(bool with_lstm = true) {
    const auto convolution = [&](int depth, int outputs, Point window, Point stride, double scale) {
      return Layer{LayerKind::strided_convolution,
                   {matrix(outputs, depth * window.x * window.y, scale)},
                   {window, stride}};
    };
    weights.layers = {
        convolution(1, 16, {7, 3}, {3, 2}, 0.004), convolution(16, 48, {4, 3}, {1, 3}, 0.0012),
        convolution(48, 32, {1, 3}, {1, 1}, 0.0015), convolution(32, 80, {3, 1}, {1, 1}, 0.0015)};
    if (with_lstm) weights.layers.push_back(lstm(LayerKind::reverse_lstm, 80, 21));
    weights.layers.push_back({LayerKind::styled_softmax,
                              {matrix(classes + type_styles, weights.layers.back().outputs(),
                                      with_lstm ? 0.01 : 0.003)}});
  }

  // Makes the network see light on dark as it saw dark on light.
  void negate_convolution() {
    std::vector<int8_t>& values = values_.front();
    for (size_t n = 0; n < values.size(); ++n) {
      if (n % 10 != 9) values[n] = int8_t(-values[n]);
    }
  }

  // Blots on white, so that ink starts at every row, and some columns have none.
  Strip strip(int width) {
    Plane pixels(width, height, 255);
    for (int blot = 0; blot < width / 5; ++blot) {
      const int left = below(width);
      const int top = below(height);
      for (int y = top; y < std::min(top + 1 + blot % 7, height); ++y) {
        std::fill_n(pixels.row(y) + left, std::min(1 + blot % 3, width - left), below(200));
      }
    }
    return {std::move(pixels), 20, 230};
  }

  Weights weights;

 private:
  int below(int limit) { return int(random_() % limit); }

  Matrix matrix(int outputs, int inputs, double scale) {
    std::vector<int8_t>& values = values_.emplace_back(outputs * (inputs + 1));
    for (int8_t& value : values) value = int8_t(below(255) - 127);
    std::vector<double> scales(outputs);
    for (double& one : scales) one = scale * (50 + below(100)) / 100;
    return {outputs, inputs, values, scales};
  }

  Layer lstm(LayerKind kind, int inputs, int cells) {
    Layer layer{kind, std::vector<Matrix>(lstm_gates)};
    for (Matrix& gate : layer.matrices) gate = matrix(cells, inputs + cells, 0.005);
    return layer;
  }

  std::minstd_rand random_;
  std::deque<std::vector<int8_t>> values_;
};

// For comparison.
inline std::vector<int> numbers_of(const LineScores& line) {
  std::vector<int> numbers;
  for (const Step& step : line) {
    numbers.insert(numbers.end(), {step.null_log_p, step.count});
    numbers.insert(numbers.end(), step.styles.begin(), step.styles.end());
    for (const Candidate& one : step.best) numbers.insert(numbers.end(), {one.code, one.log_p});
  }
  return numbers;
}

}  // namespace recto::test
