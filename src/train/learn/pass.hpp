// A batch's way through the network and back, and the gradient that it leaves.
#pragma once

#include <vector>

#include "base/thread_pool.hpp"
#include "train/learn/columns.hpp"
#include "train/learn/ctc.hpp"
#include "train/learn/sample.hpp"

namespace recto::train {

// Some of the outputs of one matrix: a thread's share of the gradient.
struct Slice {
  const Dense* dense;
  Range outputs;

  [[nodiscard]] size_t begin() const { return dense->index(0, outputs.first); }
  [[nodiscard]] size_t end() const { return dense->index(0, outputs.first + outputs.count); }
};

// Every weight is in one of them. Each matrix is cut into about `parts`.
std::vector<Slice> slices_of(const Shape& shape, int parts);

// Threads share out first the lines, then the weights. Each line's errors are its own, and each
// weight's gradient is summed over the lines in their order, so the sharing changes no bit.
class Pass {
 public:
  explicit Pass(const Net& net) : net_(net), layers_(net.shape().layers.size()) {}

  // A result for each line.
  std::vector<CtcResult> run(const Batch& batch, ThreadPool& pool);

  // Writes that part of the last batch's gradient. It does not read the weights.
  void gather(const Slice& slice, Floats& gradient) const;

 private:
  void reshape(const Batch& batch);
  void forward(const Batch& batch, Range lines) const;
  void backward(const Batch& batch, Range lines, ThreadPool& pool) const;
  [[nodiscard]] ColumnTrace column_trace(int line) const;
  [[nodiscard]] Rows inputs_of(size_t layer) const;

  const Net& net_;
  Sequences lines_{};
  LstmTables summary_;
  Table winners_;
  std::vector<LstmTables> layers_;
  Table features_;  // The softmax's inputs.
  Table scores_;    // Its sums, and then their errors.
  Table errors_;
  // A row for each line. The column layers' trace is large and their weights are few, so their
  // gradient is taken while the trace is in the cache.
  Table column_gradients_;
};

}  // namespace recto::train
