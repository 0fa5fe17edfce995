// The network on an OpenCL device.
#pragma once

#include <memory>
#include <vector>

#include "device/devices.hpp"
#include "opencl/context.hpp"

namespace recto::opencl {

// Uploads the weights of each of the host's models. `context` outlives the results.
std::vector<std::unique_ptr<const DeviceNetwork>> make_networks(const Context& context,
                                                                const Host& host);

}  // namespace recto::opencl
