// The kinds of layer that a network may have. Model files and VGSL are read and written from this
// table alone. docs/layers.md tells how to add a kind.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/geometry.hpp"

namespace recto {

enum class LayerKind : uint8_t {
  convolution,
  column_lstm,
  forward_lstm,
  reverse_lstm,
  softmax,
  // Tesseract has neither of these.
  strided_convolution,
  styled_softmax,
};

// What a layer takes or gives. A network leads from `pixels` to `scores`.
enum class Tensor : uint8_t {
  pixels,    // A grey image.
  grid,      // An image of feature vectors.
  sequence,  // A feature vector for each timestep.
  scores,    // The probability of each class at each timestep.
};

// The direction in which an LSTM runs.
enum class Recurrence : uint8_t { none, rightwards, leftwards, downwards };

struct LayerType {
  LayerKind kind;
  std::string_view spec;  // In VGSL, with N for the number of outputs.
  std::string_view node;  // The type of the node that has its weights in a .traineddata file.
  Tensor input;
  Tensor output;
  Recurrence recurrence = Recurrence::none;
  Point window{1, 1};  // The input positions that each output is computed from.
  Point pool{1, 1};    // The outputs of which only the largest is kept.

  [[nodiscard]] constexpr bool is_lstm() const { return recurrence != Recurrence::none; }
  // `before` is null for the first layer. Strided convolutions lead from the pixels to a sequence
  // in as many layers as it takes.
  [[nodiscard]] constexpr bool may_follow(const LayerType* before) const {
    if (before == nullptr) return input == Tensor::pixels;
    return input == before->output ||
           (kind == LayerKind::strided_convolution && before->kind == kind);
  }
};

// In the order of LayerKind.
// clang-format off
inline constexpr auto layer_types = std::to_array<LayerType>({
    {LayerKind::convolution,  "Ct3,3,N Mp3,3", "Tanh",     Tensor::pixels,   Tensor::grid,
     Recurrence::none, {3, 3}, {3, 3}},
    {LayerKind::column_lstm,  "LfysN",         "SummLSTM", Tensor::grid,     Tensor::sequence,
     Recurrence::downwards},
    {LayerKind::forward_lstm, "LfxN",          "LSTM",     Tensor::sequence, Tensor::sequence,
     Recurrence::rightwards},
    {LayerKind::reverse_lstm, "LrxN",          "LSTM",     Tensor::sequence, Tensor::sequence,
     Recurrence::leftwards},
    {LayerKind::softmax,      "O1cN",          "Softmax",  Tensor::sequence, Tensor::scores},
    {LayerKind::strided_convolution, "CrY,X,N,SY,SX", "StridedRelu", Tensor::pixels,
     Tensor::sequence},
    {LayerKind::styled_softmax, "Os1cN", "StyledSoftmax", Tensor::sequence, Tensor::scores},
});
// clang-format on

constexpr int lstm_gates = 4;
// A styled softmax has an output for bold, italic and fixed-width after those of its classes.
constexpr int type_styles = 3;
// A strided convolution clamps its outputs between 0 and this. It takes the pixels in the same
// range, with 0 for the background.
constexpr int rectifier_ceiling = 2;
constexpr int tallest_line = 256;  // In pixels.

}  // namespace recto
