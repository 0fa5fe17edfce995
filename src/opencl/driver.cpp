#include "opencl/driver.hpp"

#include <algorithm>
#include <cstdint>

#include "base/text.hpp"
#include "opencl/stopwatch.hpp"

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

// Both clGet*IDs() functions report an empty list as an error.
template <typename Id, typename Function, typename... Arguments>
std::vector<Id> ids_from(Function* function, Arguments... arguments) {
  cl_uint count = 0;
  if (function(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  if (function(arguments..., count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

FoundDevice examine(cl_platform_id platform, cl_device_id id, size_t number) {
  const auto text = [&](cl_device_info name) {
    return one_line(query_bytes(clGetDeviceInfo, id, name));
  };
  const auto type = query<cl_device_type>(clGetDeviceInfo, id, CL_DEVICE_TYPE);
  const bool is_cpu = (type & CL_DEVICE_TYPE_CPU) != 0;
  const bool is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
  const DeviceInfo info{
      .id = DeviceChoice{DeviceChoice::Kind::opencl, number}.name(),
      .kind = is_cpu ? "CPU" : (is_gpu ? "GPU" : "accelerator"),
      .name = text(CL_DEVICE_NAME),
      .platform = one_line(query_bytes(clGetPlatformInfo, platform, CL_PLATFORM_NAME)),
      .driver = text(CL_DRIVER_VERSION)};
  const std::string version = text(CL_DEVICE_VERSION);
  return {platform, id, info,
          is_cpu,   0,  info.name + ", " + info.platform + ", " + version + ", " + info.driver};
}

}  // namespace

std::vector<FoundDevice> find_devices() {
  const Stopwatch stopwatch;
  std::vector<FoundDevice> devices;
  for (cl_platform_id platform : ids_from<cl_platform_id>(clGetPlatformIDs)) {
    for (cl_device_id id : ids_from<cl_device_id>(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      try {
        devices.push_back(examine(platform, id, devices.size()));
      } catch (const Error&) {
        continue;
      }
    }
  }
  for (FoundDevice& device : devices) device.load_seconds = stopwatch.seconds();
  return devices;
}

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
