#include "train/learn/optimiser.hpp"

#include <utility>

#include "train/learn/muon.hpp"

namespace recto::train {
namespace {

// The softmax of a trained model has weights about ten times the size of the others. At their rate,
// a new character would take hundreds of updates to show.
constexpr float softmax_boost = 10;

// Beside Muon, Adam trains the softmax at the same rate, and the biases at this share of it.
constexpr float bias_share = 0.2F;
// An update by Muon is too costly to follow every batch.
constexpr int muon_batches = 4;

}  // namespace

Optimiser::Optimiser(const State& state, const FloatKernels& kernels, ThreadPool& pool)
    : pool_(pool),
      parameters_(state.weights, kernels),
      backprop_(state.weights, parameters_, pool),
      uses_muon_(!state.weights.strided_convolutions().empty()),
      gradient_(parameters_.values().size()),
      of_batch_(gradient_.size()),
      momentum_(packed(state.momentum)),
      variance_(packed(state.variance)),
      average_(packed(state.average)) {}

bool Optimiser::is_due() const { return batches_ >= (uses_muon_ ? muon_batches : 1); }

std::vector<CtcResult> Optimiser::learn(const Batch& batch,
                                        const std::function<void()>& meanwhile) {
  std::vector<CtcResult> results = backprop_.run(batch);
  pool_.for_each(1 + backprop_.slices().size(), [&](size_t task) {
    if (task == 0) return meanwhile();
    const Slice& slice = backprop_.slices()[task - 1];
    if (batches_ == 0) return backprop_.gradient(slice, gradient_);
    backprop_.gradient(slice, of_batch_);
    for (size_t n = slice.begin(), end = slice.end(); n < end; ++n) gradient_[n] += of_batch_[n];
  });
  ++batches_;
  return results;
}

void Optimiser::update(const AdamStep& step) {
  batches_ = 0;
  const std::vector<PackedMatrix>& matrices = parameters_.matrices();
  if (!uses_muon_) {
    return pool_.for_each(backprop_.slices().size(), [&](size_t n) {
      const Slice& slice = backprop_.slices()[n];
      adam(step, slice.matrix == &matrices.back() ? softmax_boost : 1, slice.begin(), slice.end());
      parameters_.transpose(*slice.matrix, slice.outputs);
    });
  }
  // The last matrices are the largest.
  pool_.for_each(matrices.size(), [&](size_t n) {
    const PackedMatrix& matrix = matrices[matrices.size() - 1 - n];
    if (n == 0) {
      adam(step, 1, matrix.offset, matrix.end());
    } else {
      muon(parameters_.kernels(), matrix, step,
           {gradient_.data(), momentum_.data(), nullptr, parameters_.values().data(),
            average_.data()});
      for (int output = 0; output < matrix.outputs; output += panel) {
        const size_t biases = matrix.index(matrix.inputs, output);
        adam(step, bias_share, biases, biases + panel);
      }
    }
    parameters_.transpose(matrix, {0, matrix.outputs});
  });
}

void Optimiser::adam(AdamStep step, float factor, size_t first, size_t end) {
  step.rate *= factor;
  parameters_.kernels().adam(step,
                             {&gradient_[first], &momentum_[first], &variance_[first],
                              &parameters_.values()[first], &average_[first]},
                             end - first);
}

void Optimiser::save(State& state) const {
  state.weights = unpacked(parameters_.values(), std::move(state.weights));
  state.momentum = unpacked(momentum_, std::move(state.momentum));
  state.variance = unpacked(variance_, std::move(state.variance));
  state.average = unpacked(average_, std::move(state.average));
}

}  // namespace recto::train
