// A network of GridLayers on a device.
#pragma once

#include <span>

#include "kernels/grid.hpp"
#include "opencl/context.hpp"

namespace recto::opencl {

// `kernel` is convolve_grid. The weights are sent with each call: they are smaller than the input.
CellGrid run_grid_layers(const Context& context, const Queue& queue, const Kernel& kernel,
                         std::span<const GridLayer> layers, const CellGrid& input);

}  // namespace recto::opencl
