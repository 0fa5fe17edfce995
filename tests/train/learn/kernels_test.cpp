#include <cmath>

#include "support/check.hpp"
#include "train/kernels/dispatch.hpp"
#include "train/learn/modelled.hpp"
#include "train/learn/muon.hpp"
#include "train/learn/optimiser.hpp"
#include "train/learn/small_network.hpp"

namespace recto::test {
namespace {

using namespace train;

std::vector<FloatKernels> all_levels() {
  std::vector<FloatKernels> levels{modelled_avx512_kernels()};
  for (const Isa isa : usable_isas()) levels.push_back(float_kernels_for(isa));
  return levels;
}

Floats random_floats(int count, Random& random) {
  Floats values(count);
  for (float& value : values) value = random.within(2);
  return values;
}

// One row and one panel to spare show a kernel that writes too far.
void check_product(int rows, int depth, int panels) {
  Random random(rows * 1000 + depth);
  const int width = (panels + 1) * panel;
  const Floats left = random_floats(rows * depth, random);
  const Floats right = random_floats(depth * width, random);
  const Floats start = random_floats((rows + 1) * width, random);
  Floats expected = start;
  for (int row = 0; row < rows; ++row) {
    for (int term = 0; term < depth; ++term) {
      for (int column = 0; column < panels * panel; ++column) {
        float& sum = expected[row * width + column];
        sum = std::fma(left[row * depth + term], right[term * width + column], sum);
      }
    }
  }
  for (const FloatKernels& kernels : all_levels()) {
    Floats out = start;
    kernels.multiply({rows,
                      depth,
                      panels,
                      {left.data(), depth, 1},
                      {right.data(), width, panel},
                      {out.data(), width, panel},
                      {out.data(), width, panel}});
    ck_assert_msg(out == expected, "%d x %d x %d", rows, depth, panels);
  }
}

TEST(every_tile_equals_fused_sums_in_order) {
  for (int rows = 1; rows <= 13; ++rows) {
    for (int panels = 1; panels <= 5; ++panels) check_product(rows, 3, panels);
  }
}

TEST(blocks_do_not_change_the_order) {
  check_product(2, 401, 2);
  check_product(245, 193, 1);
}

float fused_by(const FloatKernels& kernels, float a, float b, float c) {
  const Floats right(panel, b);
  Floats out(panel, c);
  kernels.multiply(
      {1, 1, 1, {&a, 0, 0}, {right.data(), 0, 0}, {out.data(), 0, 0}, {out.data(), 0, 0}});
  return out[0];
}

// Both sums lie just short of midway between two floats, where a double would put them.
TEST(a_sum_is_rounded_once) {
  for (const FloatKernels& kernels : all_levels()) {
    ck_assert(fused_by(kernels, 1 + 0x1p-23F, 0x1p-24F - 0x1p-47F, 1 + 0x1p-23F) == 1 + 0x1p-23F);
    ck_assert(fused_by(kernels, 0x1.000002p-75F, 0x1.fffffcp-76F, 0x1.00002p-130F) ==
              0x1.00002p-130F);
  }
}

TEST(exponentials_are_close_to_the_librarys) {
  Floats values(64 * panel);
  for (size_t n = 0; n < values.size(); ++n) values[n] = 5 - float(n) / 26;
  const Floats given = values;
  ck_assert_float_eq(scalar_kernels().largest(values.data(), int(values.size())), 5);
  const float sum = scalar_kernels().softmax(values.data(), 5, int(values.size()));
  ck_assert_double_eq_tol(sum, 1 / (1 - std::exp(-1.0 / 26)), 1e-3);
  for (size_t n = 0; n < values.size(); ++n) {
    ck_assert_double_eq_tol(values[n] * sum / std::exp(double{given[n]} - 5), 1, 1e-5);
  }
}

TEST(adams_first_step_is_the_rate_against_the_slope) {
  Floats gradient(panel), momentum(panel), variance(panel), weights(panel, 1), average(panel, 1);
  gradient[0] = 300;
  gradient[1] = -0.02F;
  scalar_kernels().adam(
      {.rate = 0.25F, .momentum_share = 1, .variance_share = 1, .average_share = 0.5F},
      {gradient.data(), momentum.data(), variance.data(), weights.data(), average.data()}, panel);
  ck_assert_float_eq_tol(weights[0], 0.75F, 1e-6);
  ck_assert_float_eq_tol(weights[1], 1.25F, 1e-6);
  ck_assert_float_eq(weights[2], 1);
  ck_assert_float_eq_tol(average[0], 0.875F, 1e-6);
}

// The gradient is a diagonal whose values are a hundred times apart, in a tall and a wide matrix.
LOOP_TEST(muon_moves_weak_and_strong_directions_alike, 2) {
  const PackedMatrix matrix{.inputs = _i == 0 ? 32 : 8, .outputs = panel};
  Floats gradient(matrix.end()), momentum(gradient), weights(gradient), average(gradient);
  for (int n = 0; n < 8; ++n) gradient[matrix.index(n, n + 1)] = -1 - float(n * n * 2);
  muon(scalar_kernels(), matrix,
       {.rate = 0.25F, .momentum_share = 1, .variance_share = 1, .average_share = 1},
       {gradient.data(), momentum.data(), nullptr, weights.data(), average.data()});
  const double length = _i == 0 ? 0.25 : 0.25 * std::sqrt(2);
  for (size_t n = 0; n < weights.size(); ++n)
    ck_assert_double_eq_tol(weights[n] / length, gradient[n] == 0 ? 0 : 1, 0.33);
  ck_assert(average == weights);
}

Floats weights_after_learning(const FloatKernels& kernels, int threads, int shape) {
  ThreadPool pool(threads);
  State state = first_state(random_network(Random(7), Shape(shape)));
  Optimiser optimiser(state, kernels, pool);
  for (const int lines : {8, 1, 5}) {
    optimiser.learn(random_batch(lines, Random(lines)), [] {});
    if (lines != 1) optimiser.update({0.01F, 0.5F, 0.5F, 0.5F});
  }
  optimiser.save(state);
  return packed(state.average);
}

LOOP_TEST(every_level_learns_the_same_bits, 2) {
  const Floats expected = weights_after_learning(scalar_kernels(), 1, _i);
  for (const FloatKernels& kernels : all_levels()) {
    ck_assert(weights_after_learning(kernels, 1, _i) == expected);
  }
}

LOOP_TEST(any_threads_learn_the_same_bits, 2) {
  const FloatKernels kernels = float_kernels_for(best_isa());
  const Floats expected = weights_after_learning(kernels, 1, _i);
  for (const int threads : {2, 3, 7, 20}) {
    ck_assert_msg(weights_after_learning(kernels, threads, _i) == expected, "%d threads", threads);
  }
}

}  // namespace
}  // namespace recto::test
