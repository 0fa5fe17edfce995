// The source of the kernels, and its compilation for one device by way of the cache.
#pragma once

#include <span>
#include <string>

#include "opencl/driver.hpp"

namespace recto::opencl {

// The .cl files, one after another. make writes its definition.
extern const char embedded_kernels[];

// The same, after definitions of the constants that they share with the CPU's code.
std::string kernel_source();

// Options for the compiler of a device with these extensions, the fastest first.
std::vector<std::string> option_sets_for(std::string_view extensions);

struct Program {
  Owned<cl_program> handle;
  double compile_seconds = 0;  // Spent because the cache did not have it.
};

// Uses the first of `option_sets` with which the driver accepts the source.
Program build_program(cl_context context, const FoundDevice& device, const std::string& source,
                      std::span<const std::string> option_sets);

}  // namespace recto::opencl
