#include "train/learn/muon.hpp"

#include <cmath>
#include <utility>

namespace recto::train {
namespace {

// Without it the weights grow all through a long run, and each step counts for less.
constexpr float weight_decay = 0.015F;

// Five times over, x (a + b x^2 + c x^4) takes all but the least singular values near to 1.
constexpr int iterations = 5;
constexpr float linear = 3.4445F;
constexpr float cubic = -4.7750F;
constexpr float quintic = 2.0315F;

constexpr float zeros[panel] = {};

// out = left * right, where `right` and `out` are `columns` wide.
void multiply(const FloatKernels& kernels, Strided<const float> left, int rows, int depth,
              Rows right, int columns, Rows out) {
  kernels.multiply({.rows = rows,
                    .depth = depth,
                    .panels = columns / panel,
                    .left = left,
                    .right = {right.first, right.stride, panel},
                    .start = {zeros, 0, 0},
                    .out = {out.first, out.stride, panel}});
}

// The Newton-Schulz iteration, which is cheapest on a matrix that is taller than wide.
void orthogonalise(const FloatKernels& kernels, RowBuffer& matrix, int rows, int columns) {
  RowBuffer next;
  RowBuffer squares;
  next.reshape(rows, columns);
  const Rows gram = squares.reshape(2 * columns, columns);
  const Rows factor = gram.from(columns);
  for (int n = 0; n < iterations; ++n, std::swap(matrix, next)) {
    const Rows x = matrix.rows();
    multiply(kernels, {x.first, 1, x.stride}, columns, rows, x, columns, gram);
    multiply(kernels, {gram.first, gram.stride, 1}, columns, columns, gram, columns, factor);
    // At first, the matrix is divided by a bound on its largest singular value.
    float trace = 0;
    for (int i = 0; i < columns; ++i) trace += factor[i][i];
    const float shrink = n > 0 ? 1 : 1 / std::sqrt(trace + 1e-24F);
    const float scale = std::sqrt(shrink);
    const float of_gram = scale * shrink * cubic;
    const float of_square = scale * shrink * quintic;
    for (int i = 0; i < columns; ++i) {
      for (int j = 0; j < columns; ++j)
        factor[i][j] = of_gram * gram[i][j] + of_square * (shrink * factor[i][j]);
      factor[i][i] += scale * linear;
    }
    multiply(kernels, {x.first, x.stride, 1}, rows, columns, factor, columns, next.rows());
  }
}

// Rounds what is under 1e-13 to zero, since subnormal numbers are slow.
float flushed(float value) { return (value + 0x1p-19F) - 0x1p-19F; }

}  // namespace

void muon(const FloatKernels& kernels, const PackedMatrix& matrix, const AdamStep& step,
          const AdamArrays& arrays) {
  const bool by_inputs = matrix.inputs >= matrix.outputs;
  const int rows = by_inputs ? matrix.inputs : matrix.outputs;
  const int columns = by_inputs ? matrix.outputs : in_whole_panels(matrix.inputs);
  RowBuffer direction;
  direction.reshape(rows, columns).clear(rows, columns);
  // Calls visit(the index of a weight, its place in `direction`).
  const auto for_each_weight = [&](const auto& visit) {
    const Rows places = direction.rows();
    const ptrdiff_t step_to_next = by_inputs ? 1 : places.stride;
    for (int output = 0; output < matrix.outputs; output += panel) {
      for (int input = 0; input < matrix.inputs; ++input) {
        const size_t first = matrix.index(input, output);
        float* const place = by_inputs ? places[input] + output : places[output] + input;
        for (int n = 0; n < panel; ++n) visit(first + n, place[n * step_to_next]);
      }
    }
  };

  // The momentum is Nesterov's, and twice as long as Adam's.
  for_each_weight([&, share = step.momentum_share / 2](size_t n, float& place) {
    const float gradient = arrays.gradient[n];
    const float momentum = flushed(arrays.momentum[n] + (gradient - arrays.momentum[n]) * share);
    arrays.momentum[n] = momentum;
    place = flushed(momentum + (gradient - momentum) * share);
  });
  orthogonalise(kernels, direction, rows, columns);

  // Each output's weights move by the same length, whatever the shape.
  const float rate = step.rate * std::sqrt(float(rows) / float(matrix.inputs));
  const float kept = 1 - step.rate * weight_decay;
  for_each_weight([&, rate, kept, share = step.average_share](size_t n, float place) {
    const float weight = flushed(arrays.weights[n] * kept - place * rate);
    arrays.weights[n] = weight;
    arrays.average[n] = flushed(arrays.average[n] + (weight - arrays.average[n]) * share);
  });
}

}  // namespace recto::train
