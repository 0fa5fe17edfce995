// The devices of a build with --enable-opencl.
#include "device/devices.hpp"

#include <algorithm>

#include "opencl/device_profile.hpp"

namespace recto {
namespace {

using namespace opencl;

FoundDevice device_for(const DeviceChoice& choice) {
  const std::vector<FoundDevice> devices = find_devices();
  if (devices.empty()) {
    throw Error({Status::device, "no OpenCL device was found",
                 "install the OpenCL driver for your GPU, or use the device cpu or auto",
                 choice.name()});
  }
  if (!choice.number) {
    const auto gpu = std::ranges::find(devices, false, &FoundDevice::is_cpu);
    return gpu != devices.end() ? *gpu : devices.front();
  }
  if (*choice.number < devices.size()) return devices[*choice.number];
  throw Error({Status::device, "there is no such device", "the last is " + devices.back().info.id,
               choice.name()});
}

void add_rows(Profile& table, const std::string& id, const DeviceProfile& profile, int threads) {
  using enum Profile::Verdict;
  for (size_t n = 0; n < profile.stages.size(); ++n) {
    const StageProfile& stage = profile.stages[n];
    const Profile::Verdict speed = stage.gain(1, threads) > 0 ? faster : slower;
    table.rows.push_back({id, stage_names[n], stage.correct ? speed : wrong, stage.cpu_seconds,
                          stage.device_seconds, profile.start_seconds});
  }
}

}  // namespace

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> list;
  for (const FoundDevice& device : find_devices()) list.push_back(device.info);
  return list;
}

Profile profile_devices(const Host& host) {
  Profile table;
  for (const FoundDevice& device : find_devices()) {
    try {
      const DeviceProfile profile = measure(device, host).profile;
      add_rows(table, device.info.id, profile, host.threads);
      table.path = store_profile(host, profile);
    } catch (const Error& error) {
      if (error.status() != Status::device) throw;
      table.rows.push_back({.device = device.info.id, .problem = error.what()});
    }
  }
  return table;
}

std::unique_ptr<Accelerator> make_accelerator(const DeviceChoice& choice, const Host& host) {
  if (choice.kind == DeviceChoice::Kind::cpu) return nullptr;
  if (choice.kind == DeviceChoice::Kind::automatic) return make_automatic(host, choice.long_job);
  auto device = std::make_unique<Device>(device_for(choice), host);
  for (size_t n = 0; n < stage_names.size(); ++n) verify(*device, host, DeviceStage(n));
  return device;
}

}  // namespace recto
