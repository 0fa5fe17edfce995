// The float kernels of training. Each is vectorised across its outputs and fuses the same
// multiply-adds, so every level does the same operations in the same order on each number.
// Files with ISA flags include this, so it holds plain declarations only.
#pragma once

#include <cstddef>

namespace recto::train {

// Columns come in panels of this many floats: a cache line, and the widest vector.
constexpr int panel = 16;

// The convolution reads 3 x 3 pixels, and pooling keeps the largest of 3 x 3 of its results.
constexpr int window = 3;
constexpr int window_area = window * window;

// Stands for the logarithm of zero. A sum of many does not overflow.
constexpr float impossible = -1e30F;

// Item (i, j) is at first + i * down + j * across.
template <typename Float>
struct Strided {
  Float* first;
  ptrdiff_t down;
  ptrdiff_t across;
};

// out = start + left * right, each sum taken in the order of its terms. The items of `left` are
// numbers, and those of the others are panels. `start` may be `out`.
struct Product {
  int rows;
  int depth;
  int panels;
  Strided<const float> left;
  Strided<const float> right;
  Strided<const float> start;
  Strided<float> out;
};

// One pooled column of the convolution, for one panel of its filters.
struct PooledColumn {
  const float* pixels;  // Column by column, from one above and one to the left of the first.
  ptrdiff_t pitch;      // From one column of pixels to the next.
  int cells;
  float* outputs;  // A panel for each cell, `output_stride` apart.
  ptrdiff_t output_stride;
  float* winners;  // Likewise: which of its nine places gave each output.
  ptrdiff_t winner_stride;
};

// One step of one sequence through an LSTM.
struct CellStep {
  int size;      // Of each array and of each gate: whole panels.
  float* gates;  // Candidate, input, forget, output.
  const float* cells_before;
  float* cells;
};

struct AdamStep {
  float rate;
  float momentum_share;  // Of the new gradient in each running mean.
  float variance_share;
  float average_share;  // Of the new weight in its running mean.
};

struct AdamArrays {
  const float* gradient;
  float* momentum;
  float* variance;
  float* weights;
  float* average;
};

// Every `count` is a number of floats in whole panels.
struct FloatKernels {
  void (*multiply)(const Product&);

  // `filters` and `gradient` are nine panels of weights and one of biases.
  void (*convolve)(const PooledColumn&, const float* filters);
  void (*convolve_back)(const PooledColumn&, const float* errors, ptrdiff_t error_stride,
                        float* gradient);

  // Turns the gates' sums into their activations.
  void (*update_cells)(const CellStep&, float* outputs);
  // Turns those into the errors of the sums, and `cell_errors` into those of the step before.
  void (*update_cells_back)(const CellStep&, const float* output_errors, float* cell_errors);

  // Clamps the values between 0 and `ceiling`.
  void (*rectify)(float* values, float ceiling, int count);
  // Clears the errors of the values that were clamped.
  void (*rectify_back)(const float* values, float ceiling, float* errors, int count);

  float (*largest)(const float* values, int count);
  // Turns logarithms into shares that sum to 1. Returns the sum of exp(values - largest).
  float (*softmax)(float* values, float largest, int count);
  // With p = paths + i: out[i] = log(exp(p[0]) + exp(p[way]) + exp(p[2 * way] + skips[i])).
  void (*join_paths)(const float* paths, int way, const float* skips, float* out, int count);

  void (*adam)(const AdamStep&, const AdamArrays&, size_t count);
};

// One for each level that has code of its own.
FloatKernels scalar_kernels();
FloatKernels avx2_kernels();
FloatKernels avx512_kernels();
FloatKernels neon_kernels();

}  // namespace recto::train
