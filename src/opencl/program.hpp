// Source code to a program for one device, by way of the cache.
#pragma once

#include <span>
#include <string>

#include "opencl/platforms.hpp"

namespace recto::opencl {

struct Program {
  Owned<cl_program> handle;
  double compile_seconds = 0;  // Spent because the cache did not have it.
};

// Uses the first of `option_sets` with which the driver accepts the source.
Program build_program(cl_context context, const FoundDevice& device, const std::string& source,
                      std::span<const std::string> option_sets);

}  // namespace recto::opencl
