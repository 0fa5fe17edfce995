// The image passes on an OpenCL device.
#pragma once

#include <memory>

#include "kernels/offload.hpp"
#include "opencl/context.hpp"

namespace recto::opencl {

// `context` outlives the result.
std::unique_ptr<const ImagePasses> make_passes(const Context& context);

}  // namespace recto::opencl
