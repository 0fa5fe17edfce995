#include "network/packing.hpp"

#include <algorithm>
#include <array>

#include "network/logits.hpp"

namespace recto {
namespace {

int16_t to_q12(int weight, double scale) {
  constexpr int spare_bits = 16;
  const auto unit = int64_t(std::min(scale, 8.0) * (1 << (12 + spare_bits)));
  const int64_t rounded = (weight * unit + (1 << (spare_bits - 1))) >> spare_bits;
  return int16_t(std::clamp<int64_t>(rounded, -INT16_MAX, INT16_MAX));
}

// The format that the function after the product takes.
int fraction_bits(const Layer& layer, size_t matrix) {
  if (layer.type().output == Tensor::scores) return logit_bits;
  if (layer.kind == LayerKind::strided_convolution) return rectifier_bits;
  return matrix == 0 ? tanh_bits : sigmoid_bits;
}

}  // namespace

Inputs inputs_of(const Weights& weights, size_t layer) {
  const size_t convolutions = weights.strided_convolutions().size();
  return convolutions > 0 && layer <= convolutions ? Inputs::rectified : Inputs::centred;
}

Panels pack_panels(const Layer& layer, Inputs inputs, bool with_runs) {
  Panels panels({layer.inputs(), layer.recurrent_inputs(), inputs == Inputs::rectified},
                padded_to_panels(layer.outputs()) / panel_width * int(layer.matrices.size()),
                with_runs);
  for (int first = 0; first < layer.outputs(); first += panel_width) {
    const size_t count = std::min(panel_width, layer.outputs() - first);
    for (size_t index = 0; index < layer.matrices.size(); ++index) {
      const Matrix& matrix = layer.matrices[index];
      std::array<WeightRow, panel_width> rows{};
      for (size_t n = 0; n < count; ++n) {
        rows[n] = {&matrix.values[(first + n) * (matrix.inputs + 1)], matrix.scales[first + n]};
      }
      panels.add({rows.data(), count}, fraction_bits(layer, index));
    }
  }
  return panels;
}

std::vector<Filter> pack_filters(const Matrix& matrix) {
  std::vector<Filter> filters(padded_to_panels(matrix.outputs) / panel_width);
  for (int channel = 0; channel < matrix.outputs; ++channel) {
    Filter& filter = filters[channel / panel_width];
    const auto row = matrix.values.subspan(size_t(channel) * (matrix.inputs + 1));
    const double scale = matrix.scales[channel];
    for (int tap = 0; tap < 9; ++tap) {  // The model lists them column by column.
      filter.taps[tap % 3][tap / 3][channel % panel_width] = to_q12(row[tap], scale);
    }
    filter.bias[channel % panel_width] = to_q12(row[9], scale);
  }
  return filters;
}

}  // namespace recto
