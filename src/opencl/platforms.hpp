// The devices that the installed drivers offer.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "device/devices.hpp"
#include "opencl/cl.hpp"

namespace recto::opencl {

struct FoundDevice {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  DeviceInfo info;
  bool is_cpu = false;
  double load_seconds = 0;  // That it took to load the drivers.

  // One line that changes with the device or its driver, but not with its number.
  std::string identity;

  // The device is part of the cause, which leaves the error's file to the page that it failed on.
  [[nodiscard]] Error failure(const Error& error, const char* remedy) const {
    return {Status::device, info.id + " (" + info.name + "): " + error.parts().cause, remedy};
  }
};

// Loads the drivers. One that does not answer has no devices, so that it cannot hide the others.
std::vector<FoundDevice> find_devices();

}  // namespace recto::opencl
