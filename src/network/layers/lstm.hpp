// An LSTM, advanced a timestep at a time for many sequences at once.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/aligned.hpp"
#include "kernels/panels.hpp"
#include "network/layers/layer.hpp"

namespace recto {

// The state of one sequence.
struct LstmState {
  std::vector<int16_t> cells;
  std::vector<uint8_t> outputs;
};

// Each sequence is a row, and starts from the state of zeros.
class LstmBatch {
 public:
  LstmBatch(const Panels& lstm, int rows, const NetworkKernels& kernels);

  // Both are padded to multiples of panel_width.
  [[nodiscard]] int input_size() const { return input_size_; }
  [[nodiscard]] int output_size() const { return int(stride_) - input_size_; }

  // Where the input of the next step goes.
  [[nodiscard]] uint8_t* input(int row) { return &current_[row * stride_]; }
  [[nodiscard]] const uint8_t* output(int row) const {
    return &current_[row * stride_ + input_size_];
  }

  // Advances the first `rows` sequences. The state of the others is lost.
  void step(int rows);

  [[nodiscard]] LstmState state(int row) const;
  void restore(int row, const LstmState& state);

 private:
  // The cells from `first` on, which is a multiple of panel_width.
  [[nodiscard]] size_t cell_index(int first, int row) const {
    return size_t(first) * capacity_ + size_t(row) * panel_width;
  }

  const Panels& lstm_;
  const NetworkKernels& kernels_;
  int capacity_;
  int input_size_;
  ptrdiff_t stride_;
  // Rows of inputs and previous outputs. A step reads one and writes the other.
  AlignedVector<uint8_t> current_;
  AlignedVector<uint8_t> next_;
  AlignedVector<int16_t> cells_;
  AlignedVector<int16_t> gates_;  // Of sixteen cells, so that they stay in the first-level cache.
};

}  // namespace recto
