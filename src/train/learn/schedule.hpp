// How long a training lasts, and how large its steps are along the way.
#pragma once

#include <cstdint>

#include "train/kernels/table.hpp"

namespace recto::train {

enum class Start : bool { model, scratch };

// Time is counted in lines, never in seconds, so that every machine takes the same course.
class Schedule {
 public:
  // With `epochs` of 0 it chooses their number, and may stop before it.
  Schedule(Start start, int64_t set_size, int epochs);

  [[nodiscard]] int64_t epochs() const { return epochs_; }
  [[nodiscard]] bool may_stop_early() const { return may_stop_early_; }
  [[nodiscard]] int64_t total_lines() const { return epochs_ * set_size_; }

  // The model is judged and saved after each round: an epoch, or an even part of a long one.
  [[nodiscard]] int64_t end_of_round(int64_t lines) const;

  // `best_lines` is when the best model so far was seen.
  [[nodiscard]] bool is_over(int64_t lines, int64_t best_lines) const;

  [[nodiscard]] AdamStep step(int64_t lines, int64_t updates) const;

 private:
  int64_t set_size_;
  int64_t epochs_;
  bool may_stop_early_;
};

}  // namespace recto::train
