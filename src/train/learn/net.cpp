#include "train/learn/net.hpp"

namespace recto::train {
namespace {

constexpr float zeros[panel] = {};
constexpr float one = 1;

constexpr Strided<const float> nothing{zeros, 0, 0};

Strided<const float> as_start(const Strided<float>& out) {
  return {out.first, out.down, out.across};
}

}  // namespace

Net::Net(const FloatWeights& weights, const FloatKernels& kernels)
    : kernels_(kernels),
      shape_(shape_of(weights)),
      weights_(packed(weights)),
      transposed_(weights_.size()) {
  const auto transpose_all = [&](const Dense& dense) { transpose(dense, {0, dense.outputs}); };
  transpose_all(shape_.summary.gates);
  for (const Lstm& layer : shape_.layers) transpose_all(layer.gates);
  transpose_all(shape_.softmax);
}

void Net::forward(const Dense& dense, Range inputs, Rows values, int rows, Sum sum,
                  Rows out) const {
  const Strided<const float> biases{&weights_[dense.index(dense.inputs, 0)], 0, dense.panel_size()};
  const Strided<float> sums{out.first, out.stride, panel};
  kernels_.multiply({.rows = rows,
                     .depth = inputs.count,
                     .panels = dense.panels(),
                     .left = {values.first + inputs.first, values.stride, 1},
                     .right = {&weights_[dense.index(inputs.first, 0)], panel, dense.panel_size()},
                     .start = sum == Sum::anew ? biases : as_start(sums),
                     .out = sums});
}

void Net::backward(const Dense& dense, Range inputs, Rows errors, int rows, Sum sum,
                   Rows out) const {
  const float* const weights = &transposed_[dense.offset + size_t(inputs.first) * dense.outputs];
  const Strided<float> sums{out.first, out.stride, panel};
  kernels_.multiply({.rows = rows,
                     .depth = dense.outputs,
                     .panels = inputs.count / panel,
                     .left = {errors.first, errors.stride, 1},
                     .right = {weights, panel, ptrdiff_t{dense.outputs} * panel},
                     .start = sum == Sum::anew ? nothing : as_start(sums),
                     .out = sums});
}

void Net::gradient(const Dense& dense, Range outputs, Rows values, Rows errors, int rows, Sum sum,
                   float* gradient) const {
  const auto gather = [&](Range inputs, Strided<const float> factors) {
    const Strided<float> sums{gradient + dense.index(inputs.first, outputs.first), panel,
                              dense.panel_size()};
    kernels_.multiply({.rows = inputs.count,
                       .depth = rows,
                       .panels = outputs.count / panel,
                       .left = factors,
                       .right = {errors.first + outputs.first, errors.stride, panel},
                       .start = sum == Sum::anew ? nothing : as_start(sums),
                       .out = sums});
  };
  gather({0, dense.inputs}, {values.first, 1, values.stride});
  gather({dense.inputs, 1}, {&one, 0, 0});
}

// The convolution, whose inputs fill no panel, passes no errors back and so needs none.
void Net::transpose(const Dense& dense, Range outputs) {
  for (int input = 0; input + panel <= dense.inputs; input += panel) {
    float* to = &transposed_[dense.offset + size_t(input) * dense.outputs + outputs.first * panel];
    for (int output = outputs.first; output < outputs.first + outputs.count; ++output) {
      const float* const from = &weights_[dense.index(input, output)];
      for (int n = 0; n < panel; ++n) *to++ = from[n * panel];
    }
  }
}

}  // namespace recto::train
