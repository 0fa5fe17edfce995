#include "train/learn/backprop.hpp"

#include <algorithm>

#include "base/integer.hpp"

namespace recto::train {
namespace {

// Part `n` of `parts` nearly equal ones.
Range part_of(int count, int parts, int n) {
  const int first = count * n / parts;
  return {first, count * (n + 1) / parts - first};
}

}  // namespace

Backprop::Backprop(const FloatWeights& weights, const Parameters& parameters, ThreadPool& pool)
    : pool_(pool) {
  const std::vector<PackedMatrix>& matrices = parameters.matrices();
  for (size_t n = 0; n < matrices.size(); ++n) {
    for (int part = 0; part < pool.size(); ++part) {
      const auto [first, count] = part_of(matrices[n].panels(), pool.size(), part);
      if (count > 0)
        slices_.push_back({layers_.size(), &matrices[n], {first * panel, count * panel}});
    }
    const FloatLayer& layer = weights.layers[n];
    if (layer.type().input == Tensor::sequence) widest_ = std::max(widest_, layer.inputs());
    switch (layer.kind) {
      case LayerKind::convolution:  // Fused with the next.
        break;
      case LayerKind::strided_convolution:  // All of them are one.
        if (n + 1 == weights.strided_convolutions().size())
          layers_.push_back(make_strided_convolutions(parameters, weights));
        break;
      case LayerKind::column_lstm:
        layers_.push_back(
            make_column_layers(parameters, matrices[n - 1], matrices[n], weights.height));
        break;
      case LayerKind::forward_lstm:
      case LayerKind::reverse_lstm:
        layers_.push_back(
            make_lstm(parameters, matrices[n], layer.kind == LayerKind::reverse_lstm));
        break;
      case LayerKind::softmax:
      case LayerKind::styled_softmax:
        layers_.push_back(
            make_softmax(parameters, matrices[n],
                         {weights.classes(), weights.null_class, weights.tells_styles()}));
        break;
    }
  }
  // The largest come first, so that threads end together.
  sort_by(slices_, [](const Slice& slice) { return -int64_t(slice.end() - slice.begin()); });
}

std::vector<CtcResult> Backprop::run(const Batch& batch) {
  const Sequences all{int(batch.size()), batch[0].image.steps()};
  std::vector<Rows> inputs;
  for (const auto& layer : layers_) inputs.push_back(layer->resize(all));
  const Rows errors = errors_.reshape(all.rows(), widest_);

  std::vector<CtcResult> results(batch.size());
  const int groups = std::min(pool_.size(), all.count);
  pool_.for_each(groups, [&](size_t group) {
    const auto [first, count] = part_of(all.count, groups, int(group));
    const LineGroup lines{{count, all.steps}, first, &batch[first], &results[first]};
    for (size_t n = 0; n < layers_.size(); ++n) {
      layers_[n]->forward(lines,
                          n + 1 < inputs.size() ? inputs[n + 1].from(lines.first_row()) : Rows{});
    }
    for (size_t n = layers_.size(); n-- > 0;) {
      layers_[n]->backward(lines, errors.from(lines.first_row()), pool_);
    }
  });
  return results;
}

}  // namespace recto::train
