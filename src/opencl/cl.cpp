#include "opencl/cl.hpp"

#include <algorithm>
#include <cstdint>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recto::opencl {
namespace {

// Those that a user can do something about. The others are faults of ours, or of the driver.
std::string describe(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
      return "the device is busy or gone";
    case CL_COMPILER_NOT_AVAILABLE:
      return "the driver has no compiler";
    case CL_INVALID_BUFFER_SIZE:
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
      return "the device has too little memory";
    case CL_OUT_OF_RESOURCES:
    case CL_OUT_OF_HOST_MEMORY:
      return "the driver is out of resources";
    default:
      return "OpenCL error " + std::to_string(status);
  }
}

}  // namespace

void check(cl_int status, const char* action) {
  if (status == CL_SUCCESS) return;
  throw Error(Status::device, std::string("cannot ") + action + " (" + describe(status) + ")");
}

std::string one_line(std::string bytes) {
  std::ranges::replace_if(
      bytes, [](char c) { return uint8_t(c) < ' '; }, ' ');
  return std::string(trimmed(bytes));
}

}  // namespace recto::opencl
