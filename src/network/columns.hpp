// The layers that turn each three columns of pixels into one vector: convolution, pooling, and the
// LSTM that runs down the column.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "kernels/kernels.hpp"
#include "network/lstm.hpp"
#include "network/strip.hpp"

namespace recto {

// One for every three columns. Throws unless the strip has the model's `height`, or no step.
int steps_of(const Strip& strip, int height);

std::vector<Filter> pack_filters(const Matrix& matrix);

// A line on its way through the network.
struct Sequence {
  const Strip* strip;
  int steps;
  Rows<uint8_t> features;  // A row for each step: the output of the latest layer.
};

class ColumnLayers {
 public:
  ColumnLayers(const Weights& weights, const Kernels& kernels);

  // Fills in the features of each line.
  void summarise(std::span<const Sequence> lines, const Kernels& kernels,
                 const Deadline& deadline) const;

 private:
  class Tile;

  int height_;
  std::vector<Filter> filters_;
  Panels lstm_;
  // What a column of pure white gives: the LSTM's input at each pooled row, and its state before
  // each row and after the last. A column is computed only from its first ink on.
  std::vector<std::vector<uint8_t>> blank_inputs_;
  std::vector<LstmMemory> blank_states_;
};

}  // namespace recto
