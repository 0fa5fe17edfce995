// An LSTM over sequences of equal length, forwards and back through time.
#pragma once

#include "train/learn/layers/layer.hpp"

namespace recto::train {

// It keeps a row of activations for each step. Each call works on those from `first_row` on.
class Lstm {
 public:
  Lstm(const Parameters& parameters, const PackedMatrix& gates, bool reversed)
      : parameters_(parameters), matrix_(gates), reversed_(reversed) {}

  // Both are padded to whole panels.
  [[nodiscard]] int size() const { return matrix_.outputs / lstm_gates; }
  [[nodiscard]] int input_size() const { return matrix_.inputs - size(); }

  void resize(int rows);
  // The caller fills these in before forward().
  [[nodiscard]] Rows inputs(ptrdiff_t first_row) const { return inputs_.rows().from(first_row); }

  void forward(Sequences sequences, ptrdiff_t first_row, Rows outputs) const;
  // Replaces the errors of the outputs by those of the inputs, so `errors` is as wide as either.
  void backward(Sequences sequences, ptrdiff_t first_row, Rows errors) const;
  void gradient(Range outputs, ptrdiff_t first_row, int rows, Sum sum, float* gradient) const;

 private:
  const Parameters& parameters_;
  const PackedMatrix& matrix_;
  bool reversed_;
  RowBuffer inputs_;  // Those of the layer, then its own previous outputs.
  RowBuffer gates_;   // The activations, and after backward() the errors of their sums.
  RowBuffer cells_;
};

}  // namespace recto::train
