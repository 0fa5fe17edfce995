#include "network/network.hpp"

#include <algorithm>
#include <string>

#include "network/layers/layer.hpp"
#include "network/layers/softmax.hpp"
#include "network/packing.hpp"

namespace recto {
namespace {

// A batch's inputs and one panel fit the first-level cache, and its features take a few megabytes.
constexpr size_t batch_lines = 48;
constexpr size_t batch_steps = 32'768;

// How many of `lines` go into the next batch. Batches are of even size, since a small one is slow.
size_t next_batch(std::span<const Sequence> lines) {
  const size_t batches = (lines.size() + batch_lines - 1) / batch_lines;
  const size_t even_share = (lines.size() + batches - 1) / batches;
  return std::clamp<size_t>(batch_steps / lines[0].steps, 1, even_share);
}

}  // namespace

int steps_of(const Strip& strip, int height) {
  const int steps = strip.pixels.width() / columns_per_step;
  if (steps == 0 || strip.pixels.height() == height) return steps;
  throw Error(Status::internal, "a line was not scaled to the model's height of " +
                                    std::to_string(height) + " pixels");
}

struct Network::Layers {
  Layers(const Weights& weights, const Kernels& table)
      : kernels(table),
        softmax{pack_panels(weights.layers.back(), inputs_of(weights, weights.layers.size() - 1),
                            kernels.network.needs_runs),
                weights.classes(), weights.null_class, weights.tells_styles()} {
    for (size_t n = 0; n < weights.layers.size(); ++n) {
      const Layer& layer = weights.layers[n];
      switch (layer.kind) {
        case LayerKind::convolution:  // Fused with the next.
        case LayerKind::softmax:      // Fused with the one before, in run().
        case LayerKind::styled_softmax:
          break;
        case LayerKind::strided_convolution:  // All of them are one.
          if (n == 0)
            hidden.push_back(make_strided_convolutions(weights.strided_convolutions(), kernels));
          break;
        case LayerKind::column_lstm:
          hidden.push_back(
              make_column_layers(weights.layers[n - 1], layer, weights.height, kernels));
          break;
        case LayerKind::forward_lstm:
        case LayerKind::reverse_lstm:
          hidden.push_back(make_lstm(layer, inputs_of(weights, n), kernels));
          break;
      }
      if (layer.type().input == Tensor::sequence && layer.type().output == Tensor::sequence) {
        feature_size = std::max(feature_size, padded_to_panels(layer.inputs()));
      }
    }
  }

  // Each layer overwrites its input, so one row of features a timestep is all the memory.
  void run(std::span<Sequence> lines, const Deadline& deadline, SoftmaxQueue& queue) const {
    size_t steps = 0;
    for (const Sequence& line : lines) steps += line.steps;
    const std::unique_ptr<uint8_t[]> features(new uint8_t[steps * feature_size]);
    uint8_t* unused = features.get();
    for (Sequence& line : lines) {
      line.features = {unused, feature_size};
      unused += ptrdiff_t{line.steps} * feature_size;
    }
    const OutputSink store = [](const Sequence& line, int step, const uint8_t* output, int size) {
      copy_activations(output, size, line.features.first + step * line.features.stride);
    };
    const OutputSink classify = [&](const Sequence& line, int step, const uint8_t* output, int) {
      queue.push(output, line.scores[step]);
    };
    for (const auto& layer : hidden) {
      layer->run(lines, deadline, layer == hidden.back() ? classify : store);
    }
  }

  Kernels kernels;
  std::vector<std::unique_ptr<const CpuLayer>> hidden;
  Softmax softmax;
  int feature_size = 0;  // The widest input that is stored.
};

Network::Network(const Weights& weights, const Kernels& kernels)
    : height_(weights.height), layers_(std::make_shared<const Layers>(weights, kernels)) {}

std::vector<LineScores> Network::score(std::span<const Strip> strips,
                                       std::span<const uint8_t> allowed_classes,
                                       const Deadline& deadline) const {
  if (!allowed_classes.empty() && allowed_classes.size() != size_t(layers_->softmax.classes)) {
    throw Error(Status::internal, "the list of allowed classes is for another model");
  }
  std::vector<LineScores> scores(strips.size());
  std::vector<Sequence> lines;
  for (size_t n = 0; n < strips.size(); ++n) {
    const int steps = steps_of(strips[n], height_);
    if (steps == 0) continue;
    scores[n].resize(steps);
    lines.push_back({&strips[n], steps, scores[n].data(), {}});
  }
  std::sort(lines.begin(), lines.end(), [](const Sequence& a, const Sequence& b) {
    return a.steps != b.steps ? a.steps > b.steps : a.strip < b.strip;
  });

  SoftmaxQueue softmax(layers_->softmax, allowed_classes, layers_->kernels.network);
  for (std::span<Sequence> rest = lines; !rest.empty();) {
    const std::span<Sequence> batch = rest.first(next_batch(rest));
    layers_->run(batch, deadline, softmax);
    rest = rest.subspan(batch.size());
  }
  softmax.flush();
  return scores;
}

}  // namespace recto
