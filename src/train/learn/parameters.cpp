#include "train/learn/parameters.hpp"

namespace recto::train {
namespace {

constexpr float zeros[panel] = {};
constexpr float one = 1;

constexpr Strided<const float> all_zero{zeros, 0, 0};
constexpr Strided<const float> all_one{&one, 0, 0};

Strided<const float> as_start(const Strided<float>& out) {
  return {out.first, out.down, out.across};
}

Product gradient_product(const PackedMatrix& matrix, Range inputs, Range outputs,
                         Strided<const float> factors, Rows errors, int rows, Sum sum,
                         float* gradient) {
  const Strided<float> sums{gradient + matrix.index(inputs.first, outputs.first), panel,
                            matrix.panel_size()};
  return {.rows = inputs.count,
          .depth = rows,
          .panels = outputs.count / panel,
          .left = factors,
          .right = {errors.first + outputs.first, errors.stride, panel},
          .start = sum == Sum::assign ? all_zero : as_start(sums),
          .out = sums};
}

std::vector<PackedMatrix> layout_of(const FloatWeights& weights) {
  std::vector<PackedMatrix> layout;
  for (const FloatLayer& layer : weights.layers) {
    // Pixels need no padding, since no errors are passed back to them.
    const int inputs = layout.empty() ? layer.inputs() : in_whole_panels(layer.inputs());
    layout.push_back({layout.empty() ? 0 : layout.back().end(),
                      inputs + in_whole_panels(layer.recurrent_inputs()),
                      int(layer.matrices.size()) * in_whole_panels(layer.outputs())});
  }
  return layout;
}

// Calls visit(weight, its index in the array).
template <typename AnyWeights, typename Visit>
void for_each_weight(AnyWeights& weights, const Visit& visit) {
  auto layer = weights.layers.begin();
  for (const PackedMatrix& place : layout_of(weights)) {
    // An LSTM's own outputs start after the padding of its other inputs.
    const int inputs = layer->inputs();
    const int padding = place.inputs - in_whole_panels(layer->recurrent_inputs()) - inputs;
    int first = 0;
    for (auto& matrix : (layer++)->matrices) {
      auto value = matrix.values.begin();
      for (int output = first; output < first + matrix.outputs; ++output) {
        for (int input = 0; input < matrix.inputs; ++input) {
          visit(*value++, place.index(input < inputs ? input : input + padding, output));
        }
        visit(*value++, place.index(place.inputs, output));
      }
      first += in_whole_panels(matrix.outputs);
    }
  }
}

}  // namespace

Floats packed(const FloatWeights& weights) {
  Floats values(layout_of(weights).back().end());
  for_each_weight(weights, [&](float weight, size_t index) { values[index] = weight; });
  return values;
}

FloatWeights unpacked(const Floats& values, FloatWeights like) {
  for_each_weight(like, [&](float& weight, size_t index) { weight = values[index]; });
  return like;
}

Parameters::Parameters(const FloatWeights& weights, const FloatKernels& kernels)
    : kernels_(kernels),
      matrices_(layout_of(weights)),
      values_(packed(weights)),
      transposed_(values_.size()) {
  for (const PackedMatrix& matrix : matrices_) transpose(matrix, {0, matrix.outputs});
}

void Parameters::forward(const PackedMatrix& matrix, Range inputs, Rows values, int rows, Sum sum,
                         Rows out) const {
  const Strided<const float> biases{&values_[matrix.index(matrix.inputs, 0)], 0,
                                    matrix.panel_size()};
  const Strided<float> sums{out.first, out.stride, panel};
  kernels_.multiply({.rows = rows,
                     .depth = inputs.count,
                     .panels = matrix.panels(),
                     .left = {values.first + inputs.first, values.stride, 1},
                     .right = {&values_[matrix.index(inputs.first, 0)], panel, matrix.panel_size()},
                     .start = sum == Sum::assign ? biases : as_start(sums),
                     .out = sums});
}

void Parameters::backward(const PackedMatrix& matrix, Range inputs, Rows errors, int rows, Sum sum,
                          Rows out) const {
  const float* const weights = &transposed_[matrix.offset + size_t(inputs.first) * matrix.outputs];
  const Strided<float> sums{out.first, out.stride, panel};
  kernels_.multiply({.rows = rows,
                     .depth = matrix.outputs,
                     .panels = inputs.count / panel,
                     .left = {errors.first, errors.stride, 1},
                     .right = {weights, panel, ptrdiff_t{matrix.outputs} * panel},
                     .start = sum == Sum::assign ? all_zero : as_start(sums),
                     .out = sums});
}

void Parameters::gradient(const PackedMatrix& matrix, Range outputs, Rows values, Rows errors,
                          int rows, Sum sum, float* gradient) const {
  const auto gather = [&](Range inputs, Strided<const float> factors) {
    kernels_.multiply(
        gradient_product(matrix, inputs, outputs, factors, errors, rows, sum, gradient));
  };
  gather({0, matrix.inputs}, {values.first, 1, values.stride});
  gather({matrix.inputs, 1}, all_one);
}

void Parameters::add_gradient(const PackedMatrix& matrix, Range inputs, Rows values, Rows errors,
                              int rows, float* gradient) const {
  kernels_.multiply(gradient_product(matrix, inputs, {0, matrix.outputs},
                                     {values.first, 1, values.stride}, errors, rows,
                                     Sum::accumulate, gradient));
}

void Parameters::add_bias_gradient(const PackedMatrix& matrix, Rows errors, int rows,
                                   float* gradient) const {
  kernels_.multiply(gradient_product(matrix, {matrix.inputs, 1}, {0, matrix.outputs}, all_one,
                                     errors, rows, Sum::accumulate, gradient));
}

// Inputs that fill no panel are pixels, to which no errors are passed back.
void Parameters::transpose(const PackedMatrix& matrix, Range outputs) {
  for (int input = 0; input + panel <= matrix.inputs; input += panel) {
    float* to =
        &transposed_[matrix.offset + size_t(input) * matrix.outputs + outputs.first * panel];
    for (int output = outputs.first; output < outputs.first + outputs.count; ++output) {
      const float* const from = &values_[matrix.index(input, output)];
      for (int n = 0; n < panel; ++n) *to++ = from[n * panel];
    }
  }
}

}  // namespace recto::train
