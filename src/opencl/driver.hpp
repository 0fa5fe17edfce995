// The installed drivers: their devices, and OpenCL 1.2 with ownership and exceptions.
#pragma once

#define CL_SILENCE_DEPRECATION
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "base/error.hpp"
#include "device/devices.hpp"

namespace recto::opencl {

// Unless `status` is success, throws Status::device with a cause: "cannot ACTION (REASON)".
void check(cl_int status, const char* action);

struct Release {
  void operator()(cl_context context) const { clReleaseContext(context); }
  void operator()(cl_program program) const { clReleaseProgram(program); }
  void operator()(cl_kernel kernel) const { clReleaseKernel(kernel); }
  void operator()(cl_mem buffer) const { clReleaseMemObject(buffer); }
  void operator()(cl_event event) const { clReleaseEvent(event); }
  // A driver that is still at work when the process ends may crash it.
  void operator()(cl_command_queue queue) const {
    clFinish(queue);
    clReleaseCommandQueue(queue);
  }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

// Calls a clCreate*() function, whose last parameter is for the status.
template <typename Function, typename... Arguments>
auto create(const char* action, Function* function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Owned<decltype(function(arguments..., &status))> object(function(arguments..., &status));
  check(status, action);
  return object;
}

// These two call a clGet*Info() function. `Value` is exactly the type that the standard gives.
template <typename Value, typename Function, typename... Arguments>
Value query(Function* function, Arguments... arguments) {
  Value value{};
  check(function(arguments..., sizeof(Value), &value, nullptr), "query the driver");
  return value;
}

template <typename Function, typename... Arguments>
std::string query_bytes(Function* function, Arguments... arguments) {
  size_t size = 0;
  check(function(arguments..., 0, nullptr, &size), "query the driver");
  std::string bytes(size, '\0');
  if (size > 0) check(function(arguments..., size, bytes.data(), nullptr), "query the driver");
  return bytes;
}

// A string from a driver, made one line with no blanks around it.
std::string one_line(std::string bytes);

struct FoundDevice {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  DeviceInfo info;
  bool is_cpu = false;
  double load_seconds = 0;  // How long the drivers took to load.

  // One line that changes with the device or its driver, but not with its number.
  std::string identity;

  // Adds the name to the cause of a Status::device, which leaves the error's file for the page.
  [[nodiscard]] Error named_in(const Error& error) const {
    if (error.status() != Status::device) return error;
    return {Status::device, info.id + " (" + info.name + "): " + error.parts().cause,
            "choose another device, such as cpu or auto"};
  }
};

// Loads the drivers. One that does not answer has no devices, so that it cannot hide the others.
std::vector<FoundDevice> find_devices();

}  // namespace recto::opencl
