#include "train/learn/state.hpp"

#include <algorithm>

namespace recto::train {

const LogRow& State::best_row() const {
  const LogRow* found = &log.front();
  for (const LogRow& row : log) {
    if (row.eval_error && *row.eval_error <= *found->eval_error) found = &row;
  }
  return *found;
}

State first_state(const FloatWeights& weights) {
  FloatWeights zeros = weights;
  for_each_matrix(zeros, [](FloatMatrix& matrix) { std::ranges::fill(matrix.values, 0.0F); });
  return {.log = {LogRow{}},
          .weights = weights,
          .momentum = zeros,
          .variance = zeros,
          .average = weights,
          .best = weights};
}

}  // namespace recto::train
