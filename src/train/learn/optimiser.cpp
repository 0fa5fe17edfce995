#include "train/learn/optimiser.hpp"

#include <utility>

namespace recto::train {
namespace {

// The softmax of a trained model has weights about ten times the size of the others. At their rate,
// a new character would take hundreds of updates to show.
constexpr float softmax_boost = 10;

}  // namespace

Optimiser::Optimiser(const State& state, const FloatKernels& kernels, ThreadPool& pool)
    : pool_(pool),
      net_(state.weights, kernels),
      pass_(net_),
      slices_(slices_of(net_.shape(), pool.size())),
      gradient_(net_.shape().size()),
      momentum_(packed(state.momentum)),
      variance_(packed(state.variance)),
      average_(packed(state.average)) {}

std::vector<CtcResult> Optimiser::learn(const Batch& batch, const AdamStep& step,
                                        const std::function<void()>& meanwhile) {
  std::vector<CtcResult> results = pass_.run(batch, pool_);
  pool_.for_each(1 + slices_.size(), [&](size_t task) {
    if (task == 0) return meanwhile();
    update(slices_[task - 1], step);
  });
  return results;
}

void Optimiser::update(const Slice& slice, AdamStep step) {
  if (slice.dense == &net_.shape().softmax) step.rate *= softmax_boost;
  pass_.gather(slice, gradient_);
  net_.change(*slice.dense, slice.outputs, [&](Floats& weights) {
    const size_t first = slice.begin();
    net_.kernels().adam(step,
                        {&gradient_[first], &momentum_[first], &variance_[first], &weights[first],
                         &average_[first]},
                        slice.end() - first);
  });
}

void Optimiser::save(State& state) const {
  state.weights = unpacked(net_.weights(), std::move(state.weights));
  state.momentum = unpacked(momentum_, std::move(state.momentum));
  state.variance = unpacked(variance_, std::move(state.variance));
  state.average = unpacked(average_, std::move(state.average));
}

}  // namespace recto::train
