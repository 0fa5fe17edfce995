// Takes a batch forwards and backwards through the layers, and gives the gradient of its loss.
#pragma once

#include <vector>

#include "train/learn/layers/layer.hpp"

namespace recto::train {

// Threads share out first the lines, then the weights. Each line's errors are its own, and each
// weight's gradient is summed over the lines in their order, so the sharing changes no bit.
class Backprop {
 public:
  // `parameters` were made from `weights`. They and `pool` outlive this.
  Backprop(const FloatWeights& weights, const Parameters& parameters, ThreadPool& pool);

  // A result for each line.
  std::vector<CtcResult> run(const Batch& batch);

  // Every weight is in one of them.
  [[nodiscard]] const std::vector<Slice>& slices() const { return slices_; }
  // Writes that part of the last batch's gradient. It does not read the weights.
  void gradient(const Slice& slice, Floats& gradient) const {
    layers_[slice.layer]->gradient(slice, gradient.data());
  }

 private:
  ThreadPool& pool_;
  std::vector<std::unique_ptr<TrainingLayer>> layers_;
  std::vector<Slice> slices_;
  int widest_ = 0;  // Of the outputs that errors are passed back to.
  RowBuffer errors_;
};

}  // namespace recto::train
