#include "network/network.hpp"

#include <algorithm>

#include "network/columns.hpp"
#include "network/lstm.hpp"
#include "network/softmax.hpp"

namespace recto {
namespace {

// A batch's inputs and one panel fit the first-level cache, and its features take a few megabytes.
constexpr size_t batch_lines = 48;
constexpr size_t batch_steps = 32'768;
constexpr int steps_between_checks = 16;

struct LineLayer {
  Panels lstm;
  bool reversed;
};

// Runs a layer along `lines`, which are longest first, and hands each output to
// take(line, step, output, size). The input of that step is no longer needed by then.
template <typename Take>
void run_layer(const LineLayer& layer, std::span<const Sequence> lines,
               const NetworkKernels& kernels, const Deadline& deadline, const Take& take) {
  int active = int(lines.size());
  LstmBatch lstm(layer.lstm, active, kernels);
  for (int time = 0; time < lines[0].steps; ++time) {
    if (time % steps_between_checks == 0) deadline.check();
    while (lines[active - 1].steps <= time) --active;
    const auto step_of = [&](int row) {
      return layer.reversed ? lines[row].steps - 1 - time : time;
    };
    for (int row = 0; row < active; ++row) {
      const Rows<uint8_t>& features = lines[row].features;
      copy_activations(features.first + step_of(row) * features.stride, lstm.input_size(),
                       lstm.input(row));
    }
    lstm.step(active);
    for (int row = 0; row < active; ++row) {
      take(row, step_of(row), lstm.output(row), lstm.output_size());
    }
  }
}

// How many of `lines` go into the next batch. Batches are of even size, since a small one is slow.
size_t next_batch(std::span<const Sequence> lines) {
  const size_t batches = (lines.size() + batch_lines - 1) / batch_lines;
  const size_t even_share = (lines.size() + batches - 1) / batches;
  return std::clamp<size_t>(batch_steps / lines[0].steps, 1, even_share);
}

}  // namespace

struct Network::Layers {
  Layers(const Weights& weights, const Kernels& table)
      : kernels(table), columns(weights, kernels), softmax(weights, kernels.network) {
    for (const LstmWeights& layer : weights.layers) {
      along_line.push_back({pack_lstm(layer, kernels.network), layer.reversed});
      feature_size = std::max(feature_size, along_line.back().lstm.layout().second_offset());
    }
  }

  // Each layer but the last overwrites its input, so one row of features a step is all the memory.
  template <typename Take>
  void run(std::span<Sequence> lines, const Deadline& deadline, const Take& take_last) const {
    size_t steps = 0;
    for (const Sequence& line : lines) steps += line.steps;
    const std::unique_ptr<uint8_t[]> features(new uint8_t[steps * feature_size]);
    uint8_t* unused = features.get();
    for (Sequence& line : lines) {
      line.features = {unused, feature_size};
      unused += ptrdiff_t{line.steps} * feature_size;
    }
    columns.summarise(lines, kernels, deadline);
    for (const LineLayer& layer : std::span(along_line).first(along_line.size() - 1)) {
      run_layer(layer, lines, kernels.network, deadline,
                [&](int row, int step, const uint8_t* out, int size) {
                  copy_activations(out, size,
                                   lines[row].features.first + ptrdiff_t{step} * feature_size);
                });
    }
    run_layer(along_line.back(), lines, kernels.network, deadline, take_last);
  }

  Kernels kernels;
  ColumnLayers columns;
  std::vector<LineLayer> along_line;
  Softmax softmax;
  int feature_size = 0;
};

Network::Network(const Weights& weights, const Kernels& kernels) : height_(weights.height) {
  if (weights.layers.empty()) {
    throw Error(Status::unsupported, "the model has no LSTM along the line; use another model");
  }
  layers_ = std::make_shared<const Layers>(weights, kernels);
}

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
    lines.push_back({&strips[n], steps, {}});
  }
  std::sort(lines.begin(), lines.end(), [](const Sequence& a, const Sequence& b) {
    return a.steps != b.steps ? a.steps > b.steps : a.strip < b.strip;
  });

  SoftmaxQueue softmax(layers_->softmax, allowed_classes, layers_->kernels.network);
  for (std::span<Sequence> rest = lines; !rest.empty();) {
    const std::span<Sequence> batch = rest.first(next_batch(rest));
    layers_->run(batch, deadline, [&](int row, int step, const uint8_t* features, int /*size*/) {
      softmax.push(features, scores[batch[row].strip - strips.data()][step]);
    });
    rest = rest.subspan(batch.size());
  }
  softmax.flush();
  return scores;
}

}  // namespace recto
