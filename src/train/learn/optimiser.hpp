// Adam: updates the weights from the gradient of each batch.
#pragma once

#include <functional>
#include <vector>

#include "train/learn/backprop.hpp"
#include "train/learn/state.hpp"

namespace recto::train {

class Optimiser {
 public:
  Optimiser(const State& state, const FloatKernels& kernels, ThreadPool& pool);

  // `meanwhile` runs beside the update of the weights, when `batch` is no longer needed.
  std::vector<CtcResult> learn(const Batch& batch, const AdamStep& step,
                               const std::function<void()>& meanwhile);

  // Sets the weights, their average and the optimiser's means.
  void save(State& state) const;

 private:
  void update(const Slice& slice, AdamStep step);

  ThreadPool& pool_;
  Parameters parameters_;
  Backprop backprop_;
  Floats gradient_;
  Floats momentum_;
  Floats variance_;
  Floats average_;
};

}  // namespace recto::train
