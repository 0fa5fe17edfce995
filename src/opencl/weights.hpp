// A model's weights on a device. They are the CPU's, with its scales, in another order.
#pragma once

#include <vector>

#include "model/weights.hpp"
#include "opencl/context.hpp"

namespace recto::opencl {

// A work-item computes a unit of four outputs: the gates of a cell, or four classes. The buffer is
// [quad of inputs][unit][output][input], and then rows like those for biases, scales and shifts.
struct DeviceMatrix {
  Buffer buffer;
  int units = 0;
  int input_quads = 0;  // Without an LSTM's own outputs.
  bool reversed = false;
};

struct DeviceWeights {
  DeviceWeights(const Context& context, const Weights& weights);

  // The most bytes that a layer puts out for one timestep.
  [[nodiscard]] size_t widest_layer() const;

  int height;
  int classes;
  int null_class;
  Buffer filters;  // As convolve() takes them.
  DeviceMatrix summary;
  std::vector<DeviceMatrix> layers;
  DeviceMatrix softmax;
};

}  // namespace recto::opencl
