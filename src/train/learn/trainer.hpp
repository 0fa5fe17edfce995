// The training loop: rounds of updates, each followed by validation and a checkpoint.
#pragma once

#include <cstdint>
#include <functional>

#include "base/thread_pool.hpp"
#include "train/learn/dataset.hpp"
#include "train/learn/schedule.hpp"
#include "train/learn/state.hpp"

namespace recto::train {

struct TrainingRun {
  const TrainableModel& trainable;
  const Dataset& dataset;
  const LineStore& store;
  Schedule schedule;
  uint64_t seed;
  float distortion = 1;  // The limit of Distortion.
};

// An exception from any of these ends the training. after_batch() may run on another thread while
// one of the other two does.
struct Observer {
  std::function<void(int64_t lines)> after_batch;
  std::function<void(const LogRow& row, bool better_than_all_before)> after_validation;
  // Training goes on from this state to the same end, whatever the threads and the instruction set.
  std::function<void(const State&)> after_round;
};

// Returns when the schedule is over, with every row of the log validated.
State train(const TrainingRun& run, State state, ThreadPool& pool, const Observer& observer);

}  // namespace recto::train
