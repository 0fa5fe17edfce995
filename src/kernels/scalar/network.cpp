// The network's kernels in plain C++. They define the answer that every other level must give.
#include <array>

#include "kernels/levels.hpp"
#include "kernels/scalar/vector.hpp"
#include "kernels/simd/channels.hpp"
#include "kernels/simd/pointwise.hpp"

namespace recto::scalar {
namespace {

void multiply_row(const Panel& panel, const uint8_t* inputs, int16_t* out) {
  std::array<int32_t, panel_width> sums{};
  const int8_t* weights = panel.weights;
  for (int step = 0; step < panel.quads; ++step, inputs += quad) {
    for (int32_t& sum : sums) {
      sum += weights[0] * inputs[0] + weights[1] * inputs[1] + weights[2] * inputs[2] +
             weights[3] * inputs[3];
      weights += quad;
    }
  }
  for (int n = 0; n < panel_width; ++n) {
    out[n] = saturated(((sums[n] + panel.bias[n]) * panel.scale[n]) >> panel.shift);
  }
}

void multiply(const Product& product) {
  for (int panel = 0; panel < product.panel_count; ++panel) {
    int16_t* const out = product.outputs.first + panel * product.panel_stride;
    for (int row = 0; row < product.rows; ++row) {
      multiply_row(product.panels[panel], product.inputs.first + row * product.inputs.stride,
                   out + row * product.outputs.stride);
    }
  }
}

}  // namespace

void install(NetworkKernels& kernels) {
  install_channels(kernels);
  install_pointwise(kernels);
  kernels.multiply = multiply;
  kernels.needs_runs = false;
}

}  // namespace recto::scalar
