// A layer on a device, and the function that makes each kind. Its kernels are in the .cl file of
// the same name.
#pragma once

#include <memory>

#include "model/weights.hpp"
#include "network/packing.hpp"
#include "opencl/context.hpp"

namespace recto::opencl {

constexpr int tile_rows = 4;  // The timesteps or lines of one work-group, as in layer.cl.

// A Batch that has been sent to the device.
struct DeviceBatch {
  const Queue& queue;
  int steps;
  int line_count;
  cl_mem lines;
  cl_mem line_of_step;
  cl_mem allowed_classes;
};

// One launch of one kernel.
class DeviceLayer {
 public:
  DeviceLayer(const Context& context, const char* kernel, size_t output_bytes)
      : kernel_(context, kernel), output_bytes_(output_bytes) {}
  virtual ~DeviceLayer() = default;

  // For each timestep.
  [[nodiscard]] size_t output_bytes() const { return output_bytes_; }
  [[nodiscard]] virtual Event enqueue(const DeviceBatch& batch, cl_mem in, cl_mem out) const = 0;

 protected:
  Kernel kernel_;

 private:
  size_t output_bytes_;
};

// `height` is that of a line, in pixels.
std::unique_ptr<DeviceLayer> make_convolution(const Context& context, const Layer& layer,
                                              int height);
std::unique_ptr<DeviceLayer> make_lstm(const Context& context, const Layer& layer, Inputs inputs,
                                       int height);
std::unique_ptr<DeviceLayer> make_strided_convolution(const Context& context, const Layer& layer,
                                                      int output_rows);
// The softmax is two launches: features to logits, and logits to Steps.
std::unique_ptr<DeviceLayer> make_logits(const Context& context, const Layer& layer, Inputs inputs);
std::unique_ptr<DeviceLayer> make_ranking(const Context& context, const Weights& weights);

// The CPU's weights and scales, in another order. A work-item computes a unit of four outputs: the
// gates of a cell, or four neighbouring outputs of any other layer. The buffer is
// [quad of inputs][unit][output][input], and then rows like those for biases, scales and shifts.
struct DeviceMatrix {
  DeviceMatrix(const Context& context, const Layer& layer, Inputs inputs);
  // The panels of `gates` matrices take turns.
  DeviceMatrix(const Context& context, const Panels& panels, size_t gates = 1);

  Buffer buffer;
  int units;
  int input_quads;  // Without an LSTM's own outputs.
};

// The bytes of local memory that a tile of inputs takes.
size_t tile_bytes(int quads);

}  // namespace recto::opencl
