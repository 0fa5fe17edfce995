// The weights in training, in one array, and the three products that each matrix takes part in.
#pragma once

#include <vector>

#include "train/learn/rows.hpp"
#include "train/model/float_weights.hpp"

namespace recto::train {

// Where the matrices of a layer lie in the array, as one matrix: an LSTM's gates follow each other
// as outputs. For each panel of outputs it has a row for every input and one of biases. Layers are
// widened to whole panels with zero weights, which no gradient ever changes.
struct PackedMatrix {
  size_t offset = 0;
  int inputs = 0;
  int outputs = 0;

  [[nodiscard]] int panels() const { return outputs / panel; }
  [[nodiscard]] ptrdiff_t panel_size() const { return ptrdiff_t{inputs + 1} * panel; }
  // The bias is input number `inputs`.
  [[nodiscard]] size_t index(int input, int output) const {
    return offset + size_t(output / panel * panel_size() + input * panel + output % panel);
  }
  [[nodiscard]] size_t end() const { return index(0, outputs); }
};

Floats packed(const FloatWeights& weights);
// `like`, with the values that packed() would turn into `values`.
FloatWeights unpacked(const Floats& values, FloatWeights like);

// Some of a matrix's inputs or outputs, in whole panels, or some lines of a batch.
struct Range {
  int first;
  int count;
};

enum class Sum : bool { assign, accumulate };

class Parameters {
 public:
  Parameters(const FloatWeights& weights, const FloatKernels& kernels);

  [[nodiscard]] const FloatKernels& kernels() const { return kernels_; }
  // One for each layer.
  [[nodiscard]] const std::vector<PackedMatrix>& matrices() const { return matrices_; }
  [[nodiscard]] const Floats& values() const { return values_; }

  // Threads may change the weights of different outputs at once. Each then calls transpose().
  [[nodiscard]] Floats& values() { return values_; }
  void transpose(const PackedMatrix& matrix, Range outputs);

  // The outputs for `rows` rows of those inputs. Sum::assign starts from the biases.
  void forward(const PackedMatrix& matrix, Range inputs, Rows values, int rows, Sum sum,
               Rows out) const;
  // The errors of those inputs, from those of the outputs.
  void backward(const PackedMatrix& matrix, Range inputs, Rows errors, int rows, Sum sum,
                Rows out) const;
  // The gradient of the weights of those outputs, into an array laid out like values().
  void gradient(const PackedMatrix& matrix, Range outputs, Rows values, Rows errors, int rows,
                Sum sum, float* gradient) const;
  // Adds that of some inputs, whose values start at `values`, or of the biases to all outputs.
  void add_gradient(const PackedMatrix& matrix, Range inputs, Rows values, Rows errors, int rows,
                    float* gradient) const;
  void add_bias_gradient(const PackedMatrix& matrix, Rows errors, int rows, float* gradient) const;

 private:
  FloatKernels kernels_;
  std::vector<PackedMatrix> matrices_;
  Floats values_;
  Floats transposed_;  // At the same offsets, but by panels of inputs and without biases.
};

}  // namespace recto::train
