// Finds, measures and opens devices. A build has one definition of these functions: that of
// opencl/devices.cpp, or else that of cpu_only.cpp.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "device/accelerator.hpp"
#include "device/choice.hpp"

namespace recto {

struct DeviceInfo {
  std::string id;  // "opencl:0".
  std::string kind;
  std::string name;
  std::string platform;
  std::string driver;
};

// The CPU side of an engine, which a device must match and be faster than. It outlives the device.
struct Host {
  struct Model {
    const Weights* weights;
    const Network* network;
  };

  std::vector<Model> models;  // One for each language.
  Kernels kernels;
  int threads = 1;
};

struct Profile {
  enum class Verdict : uint8_t { faster, slower, wrong, failed };

  struct Row {
    std::string device;
    const char* stage = "";
    Verdict verdict = Verdict::failed;
    double cpu_seconds = 0;
    double device_seconds = 0;
    double start_seconds = 0;
    std::string problem{};  // If it failed.
  };

  std::vector<Row> rows;
  std::string path;  // Where it was stored; empty if nowhere.
};

// Those other than the CPU.
std::vector<DeviceInfo> list_devices();

// Checks and times each stage on each of them, and stores the result for "auto".
Profile profile_devices(const Host& host);

// Null if the CPU is to do everything. Throws Status::device if a device is named and unusable.
std::unique_ptr<Accelerator> make_accelerator(const DeviceChoice& choice, const Host& host);

}  // namespace recto
