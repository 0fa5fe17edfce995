// The length of a run, and its learning rate over time.
#pragma once

#include <cstdint>

#include "train/kernels/table.hpp"

namespace recto::train {

enum class Start : bool { model, scratch };

// The learning rate at the start and the end of a run. The weights of trained models are near 1 in
// size, and a lower first rate does worse even on fifty lines.
struct LearningRate {
  float first = 5e-3F;
  float last = 0;
};

// Time is counted in lines, never in seconds, so that every machine does the same.
class Schedule {
 public:
  // With `epochs` of 0 it chooses their number, and may stop before it.
  Schedule(Start start, int64_t set_size, int epochs, LearningRate rate = {});

  [[nodiscard]] int64_t epochs() const { return epochs_; }
  [[nodiscard]] bool may_stop_early() const { return may_stop_early_; }
  [[nodiscard]] int64_t total_lines() const { return epochs_ * set_size_; }

  // The model is validated and saved after each round: an epoch, or an even part of a long one.
  [[nodiscard]] int64_t end_of_round(int64_t lines) const;

  // `best_lines` is when the best model so far was seen.
  [[nodiscard]] bool is_over(int64_t lines, int64_t best_lines) const;

  [[nodiscard]] AdamStep step(int64_t lines, int64_t updates) const;

 private:
  int64_t set_size_;
  int64_t epochs_;
  bool may_stop_early_;
  LearningRate rate_;
};

}  // namespace recto::train
