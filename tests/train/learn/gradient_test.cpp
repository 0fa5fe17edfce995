#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "support/check.hpp"
#include "train/kernels/dispatch.hpp"
#include "train/learn/backprop.hpp"
#include "train/learn/small_network.hpp"

namespace recto::test {
namespace {

using namespace train;

struct Outcome {
  std::vector<CtcResult> results;
  Floats gradient;
};

Outcome outcome_of(const FloatWeights& weights, const Batch& batch) {
  ThreadPool pool(1);
  const Parameters parameters(weights, float_kernels_for(best_isa()));
  Backprop backprop(weights, parameters, pool);
  Outcome outcome{backprop.run(batch), Floats(parameters.values().size(), NAN)};
  for (const Slice& slice : backprop.slices()) backprop.gradient(slice, outcome.gradient);
  return outcome;
}

FloatMatrix& matrix_at(FloatWeights& weights, int index) {
  std::vector<FloatMatrix*> matrices;
  for_each_matrix(weights, [&](FloatMatrix& matrix) { matrices.push_back(&matrix); });
  return *matrices.at(index);
}

// Each convolution, each gate of each LSTM, and the softmax.
constexpr int column_matrices = 1 + 4 * 4 + 1;
constexpr int strided_matrices = 3 + 4 + 1;

LOOP_TEST(gradient_equals_finite_differences, column_matrices + strided_matrices) {
  FloatWeights weights = random_network(Random(1), Shape(_i >= column_matrices));
  const Batch batch = random_batch(3, Random(2));
  FloatWeights gradient = unpacked(outcome_of(weights, batch).gradient, weights);
  FloatMatrix& matrix = matrix_at(weights, _i % column_matrices);
  const std::vector<float>& slopes = matrix_at(gradient, _i % column_matrices).values;
  const auto loss_with = [&](size_t index, float value) {
    const float kept = std::exchange(matrix.values[index], value);
    double loss = 0;
    for (const Sample& sample : batch) loss += plain_loss(weights, sample);
    matrix.values[index] = kept;
    return loss;
  };

  const double largest =
      std::abs(std::ranges::max(slopes, {}, [](float x) { return std::abs(x); }));
  ck_assert_double_gt(largest, 0.001);
  // One weight of each column, so the biases too, in rows that take turns.
  for (int column = 0; column <= matrix.inputs; ++column) {
    const int row = matrix.outputs - 1 - column * 5 % matrix.outputs;
    const size_t index = size_t(row) * (matrix.inputs + 1) + column;
    const float above = matrix.values[index] + 0x1p-16F;
    const float below = matrix.values[index] - 0x1p-16F;
    const double slope = (loss_with(index, above) - loss_with(index, below)) / (above - below);
    ck_assert_double_eq_tol(slopes[index], slope, largest * 1e-4);
  }
}

LOOP_TEST(loss_equals_its_definition, 2) {
  const FloatWeights weights = random_network(Random(3));
  Batch batch = random_batch(3, Random(4));
  if (_i == 1) batch[1].labels.clear();  // A line with no text.
  const Outcome outcome = outcome_of(weights, batch);
  for (size_t n = 0; n < batch.size(); ++n) {
    ck_assert_double_eq_tol(outcome.results[n].loss, plain_loss(weights, batch[n]), 1e-3);
  }
}

TEST(a_class_too_unlikely_for_a_float_is_still_learnt) {
  FloatWeights weights = small_network();
  weights.layers.back().matrices[0].row(2).back() = -500;
  const Batch batch{random_batch(2, Random(4))[1]};
  ck_assert(batch[0].labels == std::vector{2});
  const Outcome outcome = outcome_of(weights, batch);
  // It is said once, at any of the steps, and the blank has a fifth of each of the others.
  ck_assert_double_eq_tol(outcome.results[0].loss, 500 + 14 * std::log(5.0) - std::log(14.0), 1e-3);
  FloatMatrix slopes = unpacked(outcome.gradient, weights).layers.back().matrices[0];
  ck_assert_float_eq_tol(slopes.row(2).back(), -1, 1e-4);
}

// With zero weights every style has even odds, and the one label is read once in all.
TEST(a_style_is_learnt_where_its_label_is_read) {
  FloatWeights weights = small_network(Shape::strided);
  weights.layers.back().matrices[0].row(2).back() = -20;
  Batch batch{random_batch(2, Random(4))[1]};
  for (const auto& [styles, bold, italic] :
       {std::tuple{"5", -0.1F, 0.1F}, {"2", 0.1F, -0.1F}, {"?", 0, 0}, {"", 0, 0}}) {
    batch[0].styles = styles;
    FloatMatrix slopes =
        unpacked(outcome_of(weights, batch).gradient, weights).layers.back().matrices[0];
    ck_assert_float_eq_tol(slopes.row(weights.classes()).back(), bold, 1e-4);
    ck_assert_float_eq_tol(slopes.row(weights.classes() + 1).back(), italic, 1e-4);
  }
}

TEST(padding_gets_no_gradient) {
  const FloatWeights weights = random_network(Random(5));
  const Floats gradient = outcome_of(weights, random_batch(3, Random(6))).gradient;
  ck_assert(packed(unpacked(gradient, weights)) == gradient);
}

}  // namespace
}  // namespace recto::test
