// An LSTM over sequences of equal length, forwards and back through time.
#pragma once

#include "train/learn/net.hpp"

namespace recto::train {

// What the way forward leaves for the way back: a row for each step, sequence after sequence.
struct LstmTrace {
  Rows inputs;  // Those of the layer, which the caller fills in, then its own last outputs.
  Rows gates;   // The activations, and after lstm_backward() the errors of their sums.
  Rows cells;

  [[nodiscard]] LstmTrace from(ptrdiff_t row) const {
    return {inputs.from(row), gates.from(row), cells.from(row)};
  }
};

class LstmTables {
 public:
  LstmTrace reshape(const Lstm& lstm, int rows) {
    return {inputs_.reshape(rows, lstm.gates.inputs), gates_.reshape(rows, lstm.gates.outputs),
            cells_.reshape(rows, lstm.size)};
  }
  [[nodiscard]] LstmTrace trace() const { return {inputs_.rows(), gates_.rows(), cells_.rows()}; }

 private:
  Table inputs_;
  Table gates_;
  Table cells_;
};

struct Sequences {
  int count;
  int steps;

  [[nodiscard]] int rows() const { return count * steps; }
};

void lstm_forward(const Net& net, const Lstm& lstm, Sequences sequences, const LstmTrace& trace,
                  Rows outputs);

// Replaces the errors of the outputs by those of the inputs, so `errors` is as wide as either.
void lstm_backward(const Net& net, const Lstm& lstm, Sequences sequences, const LstmTrace& trace,
                   Rows errors);

}  // namespace recto::train
