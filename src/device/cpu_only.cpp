// The devices of a build without --enable-opencl.
#include "device/devices.hpp"

namespace recto {

std::vector<DeviceInfo> list_devices() { return {}; }

Profile profile_devices(const Host& /*host*/) { return {}; }

std::unique_ptr<Accelerator> make_accelerator(const DeviceChoice& choice, const Host& /*host*/) {
  if (choice.kind != DeviceChoice::Kind::opencl) return nullptr;
  throw Error({Status::device, "this build of Recto runs on the CPU only",
               "use the device cpu or auto, or configure with --enable-opencl", choice.name()});
}

}  // namespace recto
