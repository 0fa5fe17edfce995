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
      parameters_(state.weights, kernels),
      backprop_(state.weights, parameters_, pool),
      gradient_(parameters_.values().size()),
      momentum_(packed(state.momentum)),
      variance_(packed(state.variance)),
      average_(packed(state.average)) {}

std::vector<CtcResult> Optimiser::learn(const Batch& batch, const AdamStep& step,
                                        const std::function<void()>& meanwhile) {
  std::vector<CtcResult> results = backprop_.run(batch);
  pool_.for_each(1 + backprop_.slices().size(), [&](size_t task) {
    if (task == 0) return meanwhile();
    update(backprop_.slices()[task - 1], step);
  });
  return results;
}

void Optimiser::update(const Slice& slice, AdamStep step) {
  if (slice.matrix == &parameters_.matrices().back()) step.rate *= softmax_boost;
  backprop_.gradient(slice, gradient_);
  const size_t first = slice.begin();
  parameters_.kernels().adam(step,
                             {&gradient_[first], &momentum_[first], &variance_[first],
                              &parameters_.values()[first], &average_[first]},
                             slice.end() - first);
  parameters_.transpose(*slice.matrix, slice.outputs);
}

void Optimiser::save(State& state) const {
  state.weights = unpacked(parameters_.values(), std::move(state.weights));
  state.momentum = unpacked(momentum_, std::move(state.momentum));
  state.variance = unpacked(variance_, std::move(state.variance));
  state.average = unpacked(average_, std::move(state.average));
}

}  // namespace recto::train
