// A network with its optimiser: each batch makes it a little better.
#pragma once

#include <functional>
#include <vector>

#include "train/learn/pass.hpp"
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
  Net net_;
  Pass pass_;
  std::vector<Slice> slices_;
  Floats gradient_;
  Floats momentum_;
  Floats variance_;
  Floats average_;
};

}  // namespace recto::train
