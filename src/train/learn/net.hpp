// The weights in training, and the three products that each of their matrices takes part in.
#pragma once

#include "train/kernels/table.hpp"
#include "train/learn/rows.hpp"
#include "train/learn/shape.hpp"

namespace recto::train {

// Some of a matrix's inputs, or some of its outputs: whole panels.
struct Range {
  int first;
  int count;
};

enum class Sum : bool { anew, onto };

class Net {
 public:
  Net(const FloatWeights& weights, const FloatKernels& kernels);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const FloatKernels& kernels() const { return kernels_; }
  [[nodiscard]] const Floats& weights() const { return weights_; }

  // The outputs for `rows` rows of those inputs. A new sum starts from the biases.
  void forward(const Dense& dense, Range inputs, Rows values, int rows, Sum sum, Rows out) const;
  // The errors of those inputs, from those of the outputs.
  void backward(const Dense& dense, Range inputs, Rows errors, int rows, Sum sum, Rows out) const;
  // The gradient of the weights of those outputs, into an array laid out like weights().
  void gradient(const Dense& dense, Range outputs, Rows values, Rows errors, int rows, Sum sum,
                float* gradient) const;

  // Calls change(weights()), which may change those of `outputs`. Threads may do so at once, each
  // for outputs of its own.
  template <typename Change>
  void change(const Dense& dense, Range outputs, const Change& change) {
    change(weights_);
    transpose(dense, outputs);
  }

 private:
  void transpose(const Dense& dense, Range outputs);

  FloatKernels kernels_;
  Shape shape_;
  Floats weights_;
  Floats transposed_;  // At the same offsets, but panel of inputs by panel and without biases.
};

}  // namespace recto::train
