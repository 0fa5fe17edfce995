// A layer in training, and the function that makes each kind.
#pragma once

#include <array>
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

// For the first layers, which have many activations and few weights. They take each line's gradient
// in backward(), while its activations are in the cache.
class LineGradients {
 public:
  void resize(int lines, size_t weights) {
    lines_ = lines;
    weights_ = weights;
    buffer_.reshape(lines, int(weights));
  }

  // Zeros, laid out like the weights.
  [[nodiscard]] float* cleared(int line) const {
    std::fill_n(buffer_.rows()[line], weights_, 0.0F);
    return buffer_.rows()[line];
  }

  void sum(const Slice& slice, float* gradient) const {
    for (size_t first = slice.begin(), end = slice.end(); first < end; first += panel) {
      std::array<float, panel> sums{};
      for (int line = 0; line < lines_; ++line) {
        const float* const of_line = buffer_.rows()[line] + first;
        for (int n = 0; n < panel; ++n) sums[n] += of_line[n];
      }
      std::ranges::copy(sums, gradient + first);
    }
  }

 private:
  RowBuffer buffer_;
  int lines_ = 0;
  size_t weights_ = 0;
};

// The arguments outlive the results.
std::unique_ptr<TrainingLayer> make_column_layers(const Parameters& parameters,
                                                  const PackedMatrix& filters,
                                                  const PackedMatrix& gates, int height);
std::unique_ptr<TrainingLayer> make_strided_convolutions(const Parameters& parameters,
                                                         const FloatWeights& weights);
std::unique_ptr<TrainingLayer> make_lstm(const Parameters& parameters, const PackedMatrix& gates,
                                         bool reversed);
std::unique_ptr<TrainingLayer> make_softmax(const Parameters& parameters,
                                            const PackedMatrix& matrix, Classes classes);

}  // namespace recto::train
