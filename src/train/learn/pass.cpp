#include "train/learn/pass.hpp"

#include <algorithm>

namespace recto::train {
namespace {

// Part `n` of `parts` nearly equal ones.
Range part_of(int count, int parts, int n) {
  const int first = count * n / parts;
  return {first, count * (n + 1) / parts - first};
}

int column_weights(const Shape& shape) { return int(shape.summary.gates.end()); }

}  // namespace

// The largest come first, so that threads end together.
std::vector<Slice> slices_of(const Shape& shape, int parts) {
  std::vector<Slice> slices;
  const auto cut = [&](const Dense& dense) {
    for (int n = 0; n < parts; ++n) {
      const Range panels = part_of(dense.panels(), parts, n);
      if (panels.count > 0)
        slices.push_back({&dense, {panels.first * panel, panels.count * panel}});
    }
  };
  for (size_t layer = shape.layers.size(); layer-- > 0;) cut(shape.layers[layer].gates);
  cut(shape.softmax);
  cut(shape.summary.gates);
  cut(shape.convolution);
  return slices;
}

std::vector<CtcResult> Pass::run(const Batch& batch, ThreadPool& pool) {
  reshape(batch);
  std::vector<CtcResult> results(batch.size());
  const int groups = std::min(pool.size(), lines_.count);
  pool.for_each(groups, [&](size_t group) {
    const Range lines = part_of(lines_.count, groups, int(group));
    forward(batch, lines);
    for (int line = lines.first; line < lines.first + lines.count; ++line) {
      results[line] =
          ctc(net_, batch[line].labels, scores_.rows().from(line * lines_.steps), lines_.steps);
    }
    backward(batch, lines, pool);
  });
  return results;
}

void Pass::gather(const Slice& slice, Floats& gradient) const {
  const Shape& shape = net_.shape();
  const auto from_rows = [&](Rows values, Rows errors) {
    net_.gradient(*slice.dense, slice.outputs, values, errors, lines_.rows(), Sum::anew,
                  gradient.data());
  };
  if (slice.dense == &shape.softmax) return from_rows(features_.rows(), scores_.rows());
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    const LstmTrace trace = layers_[layer].trace();
    if (slice.dense == &shape.layers[layer].gates) return from_rows(trace.inputs, trace.gates);
  }
  const Rows of_lines = column_gradients_.rows();
  for (size_t weight = slice.begin(); weight < slice.end(); ++weight) {
    float sum = 0;
    for (int line = 0; line < lines_.count; ++line) sum += of_lines[line][weight];
    gradient[weight] = sum;
  }
}

void Pass::reshape(const Batch& batch) {
  const Shape& shape = net_.shape();
  lines_ = {int(batch.size()), batch[0].image.steps()};
  const int rows = lines_.rows();
  summary_.reshape(shape.summary, rows * cells_in_column(shape));
  winners_.reshape(rows * cells_in_column(shape), shape.convolution.outputs);
  int widest = shape.summary.size;
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    layers_[layer].reshape(shape.layers[layer], rows);
    widest = std::max(widest, shape.layers[layer].size);
  }
  features_.reshape(rows, shape.softmax.inputs);
  scores_.reshape(rows, shape.softmax.outputs);
  errors_.reshape(rows, widest);
  column_gradients_.reshape(lines_.count, column_weights(shape));
}

void Pass::forward(const Batch& batch, Range lines) const {
  const Shape& shape = net_.shape();
  const Sequences group{lines.count, lines_.steps};
  const int first_row = lines.first * lines_.steps;
  for (int line = lines.first; line < lines.first + lines.count; ++line) {
    columns_forward(net_, batch[line].image, column_trace(line),
                    inputs_of(0).from(line * lines_.steps));
  }
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    lstm_forward(net_, shape.layers[layer], group, layers_[layer].trace().from(first_row),
                 inputs_of(layer + 1).from(first_row));
  }
  net_.forward(shape.softmax, {0, shape.softmax.inputs}, features_.rows().from(first_row),
               group.rows(), Sum::anew, scores_.rows().from(first_row));
}

void Pass::backward(const Batch& batch, Range lines, ThreadPool& pool) const {
  const Shape& shape = net_.shape();
  const Sequences group{lines.count, lines_.steps};
  const int first_row = lines.first * lines_.steps;
  const Rows errors = errors_.rows().from(first_row);
  net_.backward(shape.softmax, {0, shape.softmax.inputs}, scores_.rows().from(first_row),
                group.rows(), Sum::anew, errors);
  for (size_t layer = layers_.size(); layer-- > 0;) {
    lstm_backward(net_, shape.layers[layer], group, layers_[layer].trace().from(first_row), errors);
  }
  // A thread that is done with its own lines helps here.
  pool.for_each(lines.count, [&](size_t n) {
    const int line = lines.first + int(n);
    const Rows gradient = column_gradients_.rows().from(line);
    gradient.clear(1, column_weights(shape));
    columns_backward(net_, batch[line].image, column_trace(line),
                     errors_.rows().from(line * lines_.steps), gradient.first);
  });
}

ColumnTrace Pass::column_trace(int line) const {
  const ColumnTrace all{summary_.trace(), winners_.rows()};
  return all.from(ptrdiff_t{line} * lines_.steps * cells_in_column(net_.shape()));
}

// The softmax counts as the layer after the last.
Rows Pass::inputs_of(size_t layer) const {
  return layer < layers_.size() ? layers_[layer].trace().inputs : features_.rows();
}

}  // namespace recto::train
