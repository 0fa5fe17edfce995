// Updates the weights from the gradients of the batches. Tesseract's networks are trained with
// Adam, and those with strided convolutions with Muon, which takes larger steps less often.
#pragma once

#include <functional>
#include <vector>

#include "train/learn/backprop.hpp"
#include "train/learn/state.hpp"

namespace recto::train {

class Optimiser {
 public:
  Optimiser(const State& state, const FloatKernels& kernels, ThreadPool& pool);

  // Whether it has learnt from enough batches since the last update.
  [[nodiscard]] bool is_due() const;

  // Adds the batch's gradient to that of the next update. `meanwhile` runs beside the summing, when
  // `batch` is no longer needed.
  std::vector<CtcResult> learn(const Batch& batch, const std::function<void()>& meanwhile);
  void update(const AdamStep& step);

  // Sets the weights, their average and the optimiser's means.
  void save(State& state) const;

 private:
  void adam(AdamStep step, float factor, size_t first, size_t end);

  ThreadPool& pool_;
  Parameters parameters_;
  Backprop backprop_;
  bool uses_muon_;
  int batches_ = 0;  // Since the last update.
  Floats gradient_;  // Their sum.
  Floats of_batch_;
  Floats momentum_;
  Floats variance_;
  Floats average_;
};

}  // namespace recto::train
