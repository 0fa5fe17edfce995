// A layer in training, and the function that makes each kind.
#pragma once

#include <memory>
#include <span>

#include "base/thread_pool.hpp"
#include "train/learn/ctc.hpp"
#include "train/learn/parameters.hpp"
#include "train/learn/sample.hpp"

namespace recto::train {

// Sequences of equal length. They have a row for each step, sequence after sequence.
struct Sequences {
  int count;
  int steps;

  [[nodiscard]] int rows() const { return count * steps; }
};

// One thread's share of a batch. The rows that go with it start at its first line.
struct LineGroup : Sequences {
  int first;  // Its first line in the batch.
  const Sample* samples;
  CtcResult* results;

  [[nodiscard]] int first_row() const { return first * steps; }
};

// Some of the outputs of one matrix: a thread's share of the gradient.
struct Slice {
  size_t layer;  // Its index in Backprop.
  const PackedMatrix* matrix;
  Range outputs;

  [[nodiscard]] size_t begin() const { return matrix->index(0, outputs.first); }
  [[nodiscard]] size_t end() const { return matrix->index(0, outputs.first + outputs.count); }
};

// It keeps its activations from forward() for the other two. Threads may work at once on different
// groups, and then on different slices.
class TrainingLayer {
 public:
  virtual ~TrainingLayer() = default;

  // Makes room for a batch, and returns where the layer before is to put its outputs.
  virtual Rows resize(Sequences batch) = 0;

  virtual void forward(const LineGroup& lines, Rows outputs) const = 0;
  // Replaces the errors of the outputs by those of the inputs. `errors` is as wide as either.
  virtual void backward(const LineGroup& lines, Rows errors, ThreadPool& pool) const = 0;
  // Sums over the whole batch in the order of its lines, into an array laid out like the weights.
  // It must not read the weights, which other threads are updating.
  virtual void gradient(const Slice& slice, float* gradient) const = 0;
};

// The arguments outlive the results.
std::unique_ptr<TrainingLayer> make_column_layers(const Parameters& parameters,
                                                  const PackedMatrix& filters,
                                                  const PackedMatrix& gates, int height);
std::unique_ptr<TrainingLayer> make_lstm(const Parameters& parameters, const PackedMatrix& gates,
                                         bool reversed);
std::unique_ptr<TrainingLayer> make_softmax(const Parameters& parameters,
                                            const PackedMatrix& matrix, Classes classes);

}  // namespace recto::train
