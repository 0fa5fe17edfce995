#include "opencl/weights.hpp"

#include <algorithm>
#include <cstring>

#include "network/columns.hpp"
#include "network/scores.hpp"
#include "network/softmax.hpp"

namespace recto::opencl {
namespace {

constexpr int unit_size = 4;
constexpr NetworkKernels without_runs{};

// place_of(unit, n) tells which of the panels' outputs is the unit's nth.
template <typename Place>
DeviceMatrix upload_panels(const Context& context, const Panels& panels, const Place& place_of) {
  const int units = panels.size() * panel_width / unit_size;
  const size_t quads = panels.layout().bytes() / quad;
  const size_t row = size_t(units) * unit_size;
  std::vector<int32_t> words((quads + 3) * row);
  for (size_t column = 0; column < row; ++column) {
    const int place = place_of(int(column / unit_size), int(column % unit_size));
    const Panel& panel = panels.data()[place / panel_width];
    const size_t output = place % panel_width;
    for (size_t n = 0; n < quads; ++n) {
      std::memcpy(&words[n * row + column], panel.weights + n * quad_bytes + output * quad, quad);
    }
    words[quads * row + column] = panel.bias[output];
    words[(quads + 1) * row + column] = panel.scale[output];
    words[(quads + 2) * row + column] = panel.shift;
  }
  return {context.upload(std::as_bytes(std::span(words))), units,
          panels.layout().second_offset() / quad};
}

DeviceMatrix upload_lstm(const Context& context, const LstmWeights& weights) {
  DeviceMatrix matrix =
      upload_panels(context, pack_lstm(weights, without_runs), [](int cell, int gate) {
        return (cell / panel_width * unit_size + gate) * panel_width + cell % panel_width;
      });
  matrix.reversed = weights.reversed;
  return matrix;
}

Buffer upload_filters(const Context& context, const Matrix& convolution) {
  std::vector<int16_t> words;
  for (const Filter& filter : pack_filters(convolution)) {
    for (int first = 0; first < panel_width; first += quad) {
      const auto add = [&](const int16_t* channels) {
        words.insert(words.end(), channels + first, channels + first + quad);
      };
      for (int tap = 0; tap < 9; ++tap) add(filter.taps[tap / 3][tap % 3]);
      add(filter.bias);
    }
  }
  return context.upload(std::as_bytes(std::span(words)));
}

}  // namespace

DeviceWeights::DeviceWeights(const Context& context, const Weights& weights)
    : height(weights.height),
      classes(weights.softmax.outputs),
      null_class(weights.null_class),
      filters(upload_filters(context, weights.convolution)),
      summary(upload_lstm(context, weights.summary)),
      softmax(upload_panels(context, Softmax(weights, without_runs).panels,
                            [](int unit, int n) { return unit * unit_size + n; })) {
  for (const LstmWeights& layer : weights.layers) layers.push_back(upload_lstm(context, layer));
}

size_t DeviceWeights::widest_layer() const {
  const size_t pooled = size_t(height / columns_per_step) * summary.input_quads * quad;
  const size_t logits = size_t(softmax.units) * unit_size * sizeof(int16_t);
  size_t widest = std::max({pooled, logits, size_t(summary.units)});
  for (const DeviceMatrix& layer : layers) widest = std::max(widest, size_t(layer.units));
  return widest;
}

}  // namespace recto::opencl
