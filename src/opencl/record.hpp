// What profiling has found out about a device, and what follows from it. It is kept in the cache.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "device/devices.hpp"

namespace recto::opencl {

// In the order of DeviceStage.
constexpr std::array stage_names{"network", "grey", "cells", "histogram", "threshold", "rules"};

template <typename T>
using ForStages = std::array<T, stage_names.size()>;

// Sizes are those of Offload::takes(). The network's is in multiply-adds, which suit any model.
int64_t products_a_step(const Weights& weights);

struct StageRecord {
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

struct Record {
  std::string identity;  // That of a FoundDevice.
  double start_seconds = 0;
  ForStages<StageRecord> stages{};

  [[nodiscard]] const StageRecord& operator[](DeviceStage stage) const {
    return stages[size_t(stage)];
  }
  [[nodiscard]] double gain(const ForStages<double>& work, int threads) const;
};

// Those that were made with these kernels, and beside the same instruction set.
std::vector<Record> load_records(const Host& host);

// Replaces any of the same device. Returns the file's path, or nothing if it cannot be written.
std::string store_record(const Host& host, const Record& record);

}  // namespace recto::opencl
