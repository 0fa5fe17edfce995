// A layer on the CPU, and the function that makes each kind.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>

#include "base/deadline.hpp"
#include "kernels/kernels.hpp"
#include "model/weights.hpp"
#include "network/packing.hpp"
#include "network/scores.hpp"
#include "network/strip.hpp"

namespace recto {

// A line of a batch.
struct Sequence {
  const Strip* strip;
  int steps;
  Step* scores;            // Where its result goes.
  Rows<uint8_t> features;  // A row for each step: the output of the layer before.
};

// Takes a layer's output for one timestep: `size` activations, padded to whole panels. It may
// overwrite the features of that timestep.
using OutputSink = std::function<void(const Sequence&, int step, const uint8_t* output, int size)>;

// Immutable. Its weights are packed when it is made.
class CpuLayer {
 public:
  virtual ~CpuLayer() = default;

  // Hands each timestep of `lines`, which are longest first, to `sink` once, in any order.
  virtual void run(std::span<const Sequence> lines, const Deadline& deadline,
                   const OutputSink& sink) const = 0;
};

// `kernels` outlives the results.
std::unique_ptr<CpuLayer> make_column_layers(const Layer& convolution, const Layer& lstm,
                                             int height, const Kernels& kernels);
std::unique_ptr<CpuLayer> make_strided_convolutions(std::span<const Layer> layers,
                                                    const Kernels& kernels);
std::unique_ptr<CpuLayer> make_lstm(const Layer& lstm, Inputs inputs, const Kernels& kernels);

// `count` is a multiple of panel_width, and too small to be worth a call to memcpy.
inline void copy_activations(const uint8_t* from, int count, uint8_t* to) {
  for (int n = 0; n < count; n += panel_width) std::memcpy(to + n, from + n, panel_width);
}

}  // namespace recto
