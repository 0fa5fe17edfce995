#include "train/learn/layers/lstm.hpp"

#include <algorithm>

namespace recto::train {
namespace {

// The activations have left the cache by the time they are needed, and are read in an order that
// the CPU cannot predict.
void prefetch(const float* first, int count) {
  for (int n = 0; n < count; n += panel) __builtin_prefetch(first + n);
}

// An LSTM along the line.
class LstmLayer final : public TrainingLayer {
 public:
  explicit LstmLayer(Lstm lstm) : lstm_(std::move(lstm)) {}

  Rows resize(Sequences batch) override {
    rows_ = batch.rows();
    lstm_.resize(rows_);
    return lstm_.inputs(0);
  }
  void forward(const LineGroup& lines, Rows outputs) const override {
    lstm_.forward(lines, lines.first_row(), outputs);
  }
  void backward(const LineGroup& lines, Rows errors, ThreadPool& /*pool*/) const override {
    lstm_.backward(lines, lines.first_row(), errors);
  }
  void gradient(const Slice& slice, float* gradient) const override {
    lstm_.gradient(slice.outputs, 0, rows_, Sum::assign, gradient);
  }

 private:
  Lstm lstm_;
  int rows_ = 0;
};

}  // namespace

std::unique_ptr<TrainingLayer> make_lstm(const Parameters& parameters, const PackedMatrix& gates,
                                         bool reversed) {
  return std::make_unique<LstmLayer>(Lstm(parameters, gates, reversed));
}

void Lstm::resize(int rows) {
  inputs_.reshape(rows, matrix_.inputs);
  gates_.reshape(rows, matrix_.outputs);
  cells_.reshape(rows, size());
}

// Only the recurrent part of the product has to wait for the step before.
void Lstm::forward(Sequences sequences, ptrdiff_t first_row, Rows outputs) const {
  const auto [count, steps] = sequences;
  const int direction = reversed_ ? -1 : 1;
  const int first_step = reversed_ ? steps - 1 : 0;
  const Rows gates = gates_.rows().from(first_row);
  const Rows cells = cells_.rows().from(first_row);
  const Rows recurrent = inputs(first_row).from(0, input_size());
  const Floats zeros(size());

  parameters_.forward(matrix_, {0, input_size()}, inputs(first_row), sequences.rows(), Sum::assign,
                      gates);
  recurrent.from(first_step).every(steps).clear(count, size());
  for (int time = 0; time < steps; ++time) {
    const int step = first_step + time * direction;
    if (time > 0) {
      parameters_.forward(matrix_, {input_size(), size()}, inputs(first_row + step).every(steps),
                          count, Sum::accumulate, gates.from(step).every(steps));
    }
    for (int row = step; row < sequences.rows(); row += steps) {
      const float* const before = time > 0 ? cells[row - direction] : zeros.data();
      parameters_.kernels().update_cells({size(), gates[row], before, cells[row]}, outputs[row]);
      if (time + 1 < steps) std::copy_n(outputs[row], size(), recurrent[row + direction]);
    }
  }
}

void Lstm::backward(Sequences sequences, ptrdiff_t first_row, Rows errors) const {
  const auto [count, steps] = sequences;
  const int direction = reversed_ ? -1 : 1;
  const Rows gates = gates_.rows().from(first_row);
  const Rows cells = cells_.rows().from(first_row);
  const Floats zeros(size());
  Floats cell_errors(size_t(count) * size());

  for (int time = steps - 1; time >= 0; --time) {
    const int step = reversed_ ? steps - 1 - time : time;
    float* cell_error = cell_errors.data();
    for (int row = step; row < sequences.rows(); row += steps, cell_error += size()) {
      const float* const before = time > 0 ? cells[row - direction] : zeros.data();
      if (time > 0) prefetch(gates[row - direction], matrix_.outputs);
      if (time > 1) prefetch(cells[row - 2 * direction], size());
      parameters_.kernels().update_cells_back({size(), gates[row], before, cells[row]}, errors[row],
                                              cell_error);
    }
    if (time > 0) {
      parameters_.backward(matrix_, {input_size(), size()}, gates.from(step).every(steps), count,
                           Sum::accumulate, errors.from(step - direction).every(steps));
    }
  }
  parameters_.backward(matrix_, {0, input_size()}, gates, sequences.rows(), Sum::assign, errors);
}

void Lstm::gradient(Range outputs, ptrdiff_t first_row, int rows, Sum sum, float* gradient) const {
  parameters_.gradient(matrix_, outputs, inputs(first_row), gates_.rows().from(first_row), rows,
                       sum, gradient);
}

}  // namespace recto::train
