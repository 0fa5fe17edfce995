// The device "auto": the CPU, until there has been enough work for a device to be worth starting.
#pragma once

#include <cstdint>
#include <memory>

#include "device/devices.hpp"

namespace recto::opencl {

// It calls no driver before then. `long_job` is that of DeviceChoice.
std::unique_ptr<Accelerator> make_automatic(const Host& host, int64_t long_job);

}  // namespace recto::opencl
