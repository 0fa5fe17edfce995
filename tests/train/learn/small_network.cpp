#include "train/learn/small_network.hpp"

#include <algorithm>
#include <cmath>

#include "support/strided_convolution.hpp"
#include "train/model/vgsl.hpp"

namespace recto::test {
namespace {

using namespace train;
using Values = std::vector<double>;
using Sequence = std::vector<Values>;

constexpr int height = 10;  // One row is left over by the pooling.
constexpr int steps = 14;   // More than one block of columns.
constexpr int classes = 6;
constexpr int blank = 3;

Values sums(const FloatMatrix& weights, const Values& inputs) {
  Values out(weights.outputs);
  const float* weight = weights.values.data();
  for (double& sum : out) {
    for (const double input : inputs) sum += *weight++ * input;
    sum += *weight++;
  }
  return out;
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

Sequence run(const FloatLayer& layer, Sequence sequence) {
  if (layer.kind == LayerKind::reverse_lstm) std::ranges::reverse(sequence);
  Values cells(layer.outputs());
  Values outputs = cells;
  for (Values& step : sequence) {
    step.insert(step.end(), outputs.begin(), outputs.end());
    Values gates[4];
    for (int gate = 0; gate < 4; ++gate) gates[gate] = sums(layer.matrices[gate], step);
    for (size_t n = 0; n < cells.size(); ++n) {
      cells[n] = logistic(gates[2][n]) * cells[n] + logistic(gates[1][n]) * std::tanh(gates[0][n]);
      outputs[n] = logistic(gates[3][n]) * std::tanh(cells[n]);
    }
    step = outputs;
  }
  if (layer.kind == LayerKind::reverse_lstm) std::ranges::reverse(sequence);
  return sequence;
}

Values pooled(const FloatMatrix& filters, const InputImage& image, int left, int top) {
  Values best(filters.outputs, -1e9);
  Values patch(9);
  for (int place = 0; place < 9; ++place) {
    for (int tap = 0; tap < 9; ++tap) {
      patch[tap] = image.column(left + place / 3 + tap / 3 - 1)[top + place % 3 + tap % 3 - 1];
    }
    const Values here = sums(filters, patch);
    for (size_t n = 0; n < best.size(); ++n) best[n] = std::max(best[n], here[n]);
  }
  for (double& value : best) value = std::tanh(value);
  return best;
}

Sequence down_columns(const FloatWeights& weights, const InputImage& image) {
  Sequence line;
  for (int step = 0; step < image.steps(); ++step) {
    Sequence column;
    for (int top = 0; top + 3 <= weights.height; top += 3) {
      column.push_back(pooled(weights.layers[0].matrices[0], image, 3 * step, top));
    }
    line.push_back(run(weights.layers[1], column).back());
  }
  return line;
}

Sequence convolved(const FloatWeights& weights, const InputImage& image) {
  Features<double> map(image.height());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) map[y].push_back({1 - image.column(x)[y]});
  }
  for (const FloatLayer& layer : weights.strided_convolutions()) {
    map = convolve_strided(map, layer.footprint,
                           [&](const Values& window) { return sums(layer.matrices[0], window); });
  }
  return map[0];
}

}  // namespace

FloatWeights small_network(Shape shape) {
  FloatWeights weights = network_from_spec(
      shape == Shape::strided ? "[1,10,0,1 Cr3,6,16,2,3 Cr2,3,32,2,1 Cr2,2,16 Lrx5 Os1c1]"
                              : "[1,10,0,1 Ct3,3,18 Mp3,3 Lfys7 Lfx6 Lrx17 Lfx5 O1c1]",
      classes);
  weights.null_class = blank;
  return weights;
}

FloatWeights random_network(Random random, Shape shape) {
  FloatWeights weights = small_network(shape);
  for_each_matrix(weights, [&](FloatMatrix& each) {
    for (float& weight : each.values) weight = random.within(std::sqrt(6 / float(each.inputs)));
  });
  return weights;
}

Batch random_batch(int lines, Random random) {
  // The last has room for one path only.
  const std::vector<int> texts[] = {{1, 1, 4, 0, 5}, {2}, {0, 1, 2, 4, 5, 5, 4, 2, 2, 1, 0, 1}};
  Batch batch;
  for (int line = 0; line < lines; ++line) {
    InputImage image(steps, height);
    for (int x = -1; x <= image.width(); ++x) {
      for (int y = -1; y <= height; ++y) image.column(x)[y] = random.within(1);
    }
    batch.push_back({image, texts[line % 3]});
  }
  return batch;
}

double plain_loss(const FloatWeights& weights, const Sample& sample) {
  const size_t convolutions = weights.strided_convolutions().size();
  Sequence line =
      convolutions > 0 ? convolved(weights, sample.image) : down_columns(weights, sample.image);
  for (size_t n = convolutions > 0 ? convolutions : 2; n + 1 < weights.layers.size(); ++n)
    line = run(weights.layers[n], line);

  std::vector<int> places{weights.null_class};
  for (const int label : sample.labels) places.insert(places.end(), {label, weights.null_class});
  Values paths(places.size());
  paths[0] = 1;
  for (const Values& features : line) {
    Values odds = sums(weights.layers.back().matrices[0], features);
    odds.resize(weights.classes());
    double total = 0;
    for (double& odd : odds) total += odd = std::exp(odd);
    for (size_t place = places.size(); place-- > 0;) {
      if (place >= 1) paths[place] += paths[place - 1];
      if (place >= 2 && places[place] != places[place - 2]) paths[place] += paths[place - 2];
      paths[place] *= odds[places[place]] / total;
    }
  }
  return -std::log(paths.back() + (paths.size() > 1 ? paths[paths.size() - 2] : 0));
}

}  // namespace recto::test
