// A convolution of any window and stride with a clamped ReLU, as a matrix product.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/aligned.hpp"
#include "kernels/panels.hpp"
#include "model/weights.hpp"

namespace recto {

// Immutable. Its inputs and outputs are rectified activations, as [row][column][channel].
class Convolution {
 public:
  // A row of inputs or outputs is followed by this many bytes, which run() may read and clear.
  static constexpr int overrun = widest_vector;

  // A thread's working memory, for any convolution.
  struct Scratch {
    AlignedVector<uint8_t> windows;
    AlignedVector<int16_t> sums;
  };

  // `layer` is a strided convolution, whose outputs are a multiple of panel_width. `kernels`
  // outlives this.
  Convolution(const Layer& layer, const NetworkKernels& kernels);

  [[nodiscard]] const Footprint& footprint() const { return footprint_; }
  [[nodiscard]] int input_depth() const { return input_depth_; }
  [[nodiscard]] int output_depth() const { return panels_.size() * panel_width; }

  // Computes one row of `columns` outputs. `in` starts at the top left of the first one's window.
  void run(Rows<const uint8_t> in, int columns, uint8_t* out, Scratch& scratch) const;

 private:
  [[nodiscard]] Rows<const uint8_t> gather(Rows<const uint8_t> in, int columns,
                                           Scratch& scratch) const;

  const NetworkKernels& kernels_;
  Footprint footprint_;
  int input_depth_;
  Panels panels_;
};

}  // namespace recto
