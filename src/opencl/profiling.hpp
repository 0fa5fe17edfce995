// Runs each stage on a device and on the CPU, with synthetic input, and compares the two.
#pragma once

#include <memory>

#include "opencl/device.hpp"
#include "opencl/record.hpp"

namespace recto::opencl {

// Throws Status::device unless the device gives the CPU's result for a tiny sample, which for the
// network is read with each of the host's models.
void verify(const Device& device, const Host& host, DeviceStage stage);

struct ProfiledDevice {
  std::unique_ptr<const Device> device;
  Record record;
};

// Starts the device, and checks and times each stage on a sample of the size of a page.
ProfiledDevice profile(const FoundDevice& found, const Host& host);

}  // namespace recto::opencl
