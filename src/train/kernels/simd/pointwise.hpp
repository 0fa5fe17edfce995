// The kernels that treat each number by itself.
#pragma once

#include "train/kernels/simd/arithmetic.hpp"

namespace recto::train {
namespace {

// As in the engines that will run the model.
inline constexpr float cell_limit = 100;
// Errors can grow from step to step. Past these sizes they would drown the rest of their batch.
inline constexpr float cell_error_limit = 4;
inline constexpr float gate_error_limit = 1;

// Three short loops keep more divisions in flight than one long one.
inline void update_cells(const CellStep& step, float* outputs) {
  const int size = step.size;
  float* const gates = step.gates;
  for (int n = 0; n < size; n += lanes) store(gates + n, hyperbolic_tangent(load(gates + n)));
  for (int n = size; n < 4 * size; n += lanes) store(gates + n, logistic(load(gates + n)));
  for (int n = 0; n < size; n += lanes) {
    const Vector added = load(gates + n) * load(gates + size + n);
    const Vector cell =
        within(fused(load(gates + 2 * size + n), load(step.cells_before + n), added), cell_limit);
    store(step.cells + n, cell);
    store(outputs + n, load(gates + 3 * size + n) * hyperbolic_tangent(cell));
  }
}

inline void update_cells_back(const CellStep& step, const float* output_errors,
                              float* cell_errors) {
  const int size = step.size;
  for (int n = 0; n < size; n += lanes) {
    float* const gates = step.gates + n;
    const auto replace = [=](int gate, Vector error) {
      store(gates + gate * size, flushed(within(error, gate_error_limit)));
    };
    const Vector candidate = load(gates);
    const Vector input = load(gates + size);
    const Vector forget = load(gates + 2 * size);
    const Vector output = load(gates + 3 * size);
    const Vector squashed = hyperbolic_tangent(load(step.cells + n));
    const Vector error = load(output_errors + n);
    const Vector cell_error = within(
        fused(error * output, tangent_slope(squashed), load(cell_errors + n)), cell_error_limit);
    replace(0, cell_error * input * tangent_slope(candidate));
    replace(1, cell_error * candidate * logistic_slope(input));
    replace(2, cell_error * load(step.cells_before + n) * logistic_slope(forget));
    replace(3, error * squashed * logistic_slope(output));
    store(cell_errors + n, flushed(cell_error * forget));
  }
}

inline void rectify(float* values, float ceiling, int count) {
  for (int n = 0; n < count; n += lanes)
    store(values + n, smaller(larger(load(values + n), all(0)), all(ceiling)));
}

inline void rectify_back(const float* values, float ceiling, float* errors, int count) {
  for (int n = 0; n < count; n += lanes) {
    const Vector value = load(values + n);
    const Vector error = value > all(0) ? flushed(load(errors + n)) : all(0);
    store(errors + n, value < all(ceiling) ? error : all(0));
  }
}

inline float largest(const float* values, int count) {
  Vector most = load(values);
  for (int n = lanes; n < count; n += lanes) most = larger(most, load(values + n));
  float of_lanes[lanes];
  store(of_lanes, most);
  float result = of_lanes[0];
  for (const float value : of_lanes) result = value > result ? value : result;
  return result;
}

// There is a sum for each place in a panel, so that the order is the same at any width.
inline float softmax(float* values, float largest, int count) {
  float sums[panel];
  for (int place = 0; place < panel; place += lanes) {
    Vector sum = all(0);
    for (int n = place; n < count; n += panel) {
      const Vector share = share_of_largest(load(values + n) - all(largest));
      store(values + n, share);
      sum += share;
    }
    store(sums + place, sum);
  }
  float total = 0;
  for (const float sum : sums) total += sum;
  for (int n = 0; n < count; n += lanes) store(values + n, load(values + n) * all(1 / total));
  return total;
}

inline void join_paths(const float* paths, int way, const float* skips, float* out, int count) {
  for (int n = 0; n < count; n += lanes) {
    const Vector stay = load(paths + n);
    const Vector move = load(paths + n + way);
    const Vector leap = load(paths + n + 2 * way) + load(skips + n);
    const Vector best = larger(larger(stay, move), leap);
    const Vector sum = share_of_largest(stay - best) + share_of_largest(move - best) +
                       share_of_largest(leap - best);
    store(out + n, best + small_logarithm(sum));
  }
}

inline void adam(const AdamStep& step, const AdamArrays& arrays, size_t count) {
  // Keeps a weight that has next to no gradient from moving at the full rate.
  const Vector least_square = all(1e-12F);
  const auto blend = [](float* mean, Vector sample, float share) {
    return fused(sample - load(mean), all(share), load(mean));
  };
  for (size_t n = 0; n < count; n += lanes) {
    const Vector gradient = load(arrays.gradient + n);
    const Vector momentum = flushed(blend(arrays.momentum + n, gradient, step.momentum_share));
    const Vector variance =
        blend(arrays.variance + n, fused(gradient, gradient, least_square), step.variance_share);
    const Vector weight =
        fused(momentum / root(variance), all(-step.rate), load(arrays.weights + n));
    store(arrays.momentum + n, momentum);
    store(arrays.variance + n, variance);
    store(arrays.weights + n, weight);
    store(arrays.average + n, blend(arrays.average + n, weight, step.average_share));
  }
}

}  // namespace
}  // namespace recto::train
