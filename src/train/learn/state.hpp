// The state of a run between two rounds, which is what a checkpoint holds.
#pragma once

#include <cstdint>
#include <vector>

#include "train/learn/random.hpp"
#include "train/model/float_weights.hpp"
#include "train/report/log.hpp"

namespace recto::train {

struct State {
  int64_t updates = 0;
  // A row for the start and for each round since. All but the last have been validated.
  std::vector<LogRow> log;

  FloatWeights weights;
  FloatWeights momentum;
  FloatWeights variance;
  FloatWeights average;  // Of the last weights. This is what is validated.
  FloatWeights best;     // The average at best_row().

  [[nodiscard]] int64_t lines() const { return log.back().lines; }
  // The last of those with the least error, or the first if none has been validated.
  [[nodiscard]] const LogRow& best_row() const;
};

// The first weights of a network that is trained from scratch.
FloatWeights random_weights(FloatWeights like, Random random);

State first_state(const FloatWeights& weights);

}  // namespace recto::train
