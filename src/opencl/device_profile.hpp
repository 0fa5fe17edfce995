// A device's profile: whether each stage gives the CPU's result there, and how fast. It is measured
// by profiling.cpp, and kept in the cache.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "opencl/device.hpp"

namespace recto::opencl {

// In the order of DeviceStage.
constexpr std::array stage_names{"network",   "grey",  "cells",   "histogram",
                                 "threshold", "rules", "detector"};

template <typename T>
using ForStages = std::array<T, stage_names.size()>;

// Work is counted as in Offload::takes(). The network's is in multiply-adds, so that one profile
// serves every model.
int64_t multiply_adds_per_step(const Weights& weights);

struct StageProfile {
  bool correct = false;
  int64_t size = 1;  // Of the sample that the next two are for.
  double cpu_seconds = 0;
  double device_seconds = 0;
  double least_seconds = 0;  // On the device, for a tiny sample.

  // The elapsed time that the device saves on so much work, which `threads` would have shared. It
  // is 0 where the device is wrong or slower.
  [[nodiscard]] double gain(double work, int threads) const;

  // Whether one thread's call of this size is to go to the device.
  [[nodiscard]] bool is_worth(int64_t work, int threads) const;
};

struct DeviceProfile {
  std::string identity;  // That of a FoundDevice.
  double start_seconds = 0;
  ForStages<StageProfile> stages{};

  [[nodiscard]] const StageProfile& operator[](DeviceStage stage) const {
    return stages[size_t(stage)];
  }
  [[nodiscard]] double gain(const ForStages<double>& work, int threads) const;
};

// Those that were measured with these kernels, against the host's instruction set.
std::vector<DeviceProfile> load_profiles(const Host& host);

// Replaces any of the same device. Returns the file's path, or nothing if it cannot be written.
std::string store_profile(const Host& host, const DeviceProfile& profile);

// Throws Status::device unless the device gives the CPU's result for a tiny sample, which for the
// network is read with each of the host's models.
void verify(const Device& device, const Host& host, DeviceStage stage);

struct ProfiledDevice {
  std::unique_ptr<const Device> device;
  DeviceProfile profile;
};

// Starts the device, and checks and times each stage on a sample of the size of a page.
ProfiledDevice measure(const FoundDevice& found, const Host& host);

}  // namespace recto::opencl
