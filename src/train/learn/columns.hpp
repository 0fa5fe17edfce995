// The layers that turn each three columns of a line into one row of features: the convolution, its
// pooling, and the LSTM that runs down the result.
#pragma once

#include "train/learn/lstm.hpp"
#include "train/learn/sample.hpp"

namespace recto::train {

// A row for each pooled cell, column after column.
struct ColumnTrace {
  LstmTrace summary;
  Rows winners;

  [[nodiscard]] ColumnTrace from(ptrdiff_t row) const {
    return {summary.from(row), winners.from(row)};
  }
};

inline int cells_in_column(const Shape& shape) { return shape.height / window; }

void columns_forward(const Net& net, const InputImage& image, const ColumnTrace& trace,
                     Rows features);

// Adds to `gradient`, which is laid out like the weights and ends with those of these layers.
void columns_backward(const Net& net, const InputImage& image, const ColumnTrace& trace,
                      Rows errors, float* gradient);

}  // namespace recto::train
