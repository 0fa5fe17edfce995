// The arithmetic of the network. Files built for one instruction set include this: keep it to plain
// declarations, with pointers and sizes.
//
// Qn means a 16-bit integer in which 2^n stands for 1.
#pragma once

#include <cstddef>
#include <cstdint>

namespace recto {

// A layer's output in [-1, 1] is stored as a byte in [1, 127]. Seven bits suit both the signed and
// the unsigned operand of every byte product, never saturate pmaddubsw, and leave room to add
// several products in 16 bits.
constexpr int activation_zero = 64;
constexpr int activation_one = 63;

// A rectified output, in [0, 2], is stored as the same bytes.
constexpr int rectified_zero = activation_zero - activation_one;

constexpr int panel_width = 16;  // Outputs that are computed together.
constexpr int quad = 4;          // Inputs that one 32-bit lane multiplies at a time.
constexpr int quad_bytes = panel_width * quad;
constexpr int panel_pairs = quad_bytes / 2;

constexpr int tanh_bits = 13;     // tanh takes Q13: it is flat past 4.
constexpr int sigmoid_bits = 12;  // The logistic function takes Q12: it is flat past 8.
constexpr int rectifier_bits = 12;
// Cells saturate at 64, not at the 100 of training: tanh is long flat, and the finer steps count.
constexpr int cell_bits = 9;

// Sixteen rows of a matrix. Output n is (bias[n] + the sum of weight x input byte) x scale[n] >>
// shift, saturated to 16 bits; the scales are small enough for no step to overflow.
struct alignas(64) Panel {
  int32_t bias[panel_width];
  int32_t scale[panel_width];
  int32_t centred_bias[panel_width];  // For sums to which the centres below were added.
  int shift;
  int quads;
  const int8_t* weights;  // [quad of inputs][output][input]

  // Levels without a 32-bit dot product add pairs of products in 16-bit lanes, for a run of quads
  // at a time. A run's sum fits, whatever the inputs, if the lane starts from its centre: minus the
  // sum for inputs of activation_zero. It may wrap on the way.
  const uint8_t* runs;     // Lengths, in quads. A zero ends them.
  const int16_t* centres;  // [run][output][pair]
};

// Sixteen channels of the 3 x 3 convolution, in Q12.
struct alignas(64) Filter {
  int16_t taps[3][3][panel_width];  // [dy][dx][channel]
  int16_t bias[panel_width];
};

// A pixel v becomes (clamp(v, black, white) x gain - offset) x trim / 2^14, saturated, in Q15.
struct Contrast {
  int16_t black;
  int16_t white;
  int16_t gain;    // Even, with (white - black) x gain below 2^16.
  int16_t offset;  // (black + white) x gain / 2, modulo 2^16.
  int16_t trim;
};

// Where one cell of the pooled image is read and written, as offsets in elements.
struct Patch {
  int32_t source;  // The top left of its 5 x 5 pixels.
  int32_t target;
};

template <typename T>
struct Rows {
  T* first;
  ptrdiff_t stride;  // In elements.
};

struct Product {
  const Panel* panels;  // All with the same number of quads.
  int panel_count;
  Rows<const uint8_t> inputs;
  int rows;
  Rows<int16_t> outputs;   // Of the first panel.
  ptrdiff_t panel_stride;  // From one panel's outputs to the next's.
};

// Kernels that work on whole vectors may overrun `width` or `count` up to a multiple of this.
constexpr int widest_vector = 32;

struct NetworkKernels {
  bool needs_runs;  // Whether `multiply` reads Panel::runs and Panel::centres.

  void (*normalise)(Rows<const uint8_t> pixels, int width, int height, const Contrast& contrast,
                    Rows<int16_t> out);

  // Convolution, 3 x 3 pooling and tanh: sixteen activations for each patch.
  void (*convolve)(const Filter& filter, Rows<const int16_t> pixels, const Patch* patches,
                   int count, uint8_t* out);

  void (*multiply)(const Product& product);

  // Sums in Q12 to rectified activations.
  void (*rectify)(const int16_t* sums, int count, uint8_t* out);

  // One timestep of sixteen LSTM cells, in each of `rows` sequences, overrunning to an even number.
  // `gates` has a row for each gate, in the order of Layer::matrices; those rows and `cells` are
  // [sequence][cell].
  void (*update_cells)(Rows<const int16_t> gates, int rows, int16_t* cells, Rows<uint8_t> out);

  // Lists, in order, the indices of the values that are less than `margin` below the largest, and
  // returns how many there are. `count` is a multiple of panel_width, and `margin` is positive.
  int (*near_largest)(const int16_t* values, int count, int margin, uint16_t* indices);
};

}  // namespace recto
