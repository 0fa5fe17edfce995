// A device that is ready for work.
#pragma once

#include "opencl/network.hpp"
#include "opencl/passes.hpp"

namespace recto::opencl {

// As an Offload it takes every pass, and lets a failure out.
class Device final : public Offload {
 public:
  Device(const FoundDevice& device, const Host& host)
      : found(device),
        context(device),
        passes(make_passes(context)),
        networks(make_networks(context, host)) {}

  [[nodiscard]] bool takes(DeviceStage /*stage*/, int64_t /*size*/) const override { return true; }

  bool run(const std::function<void(const ImagePasses&)>& pass) const override {
    pass(*passes);
    return true;
  }

  const FoundDevice found;
  const Context context;
  const std::unique_ptr<const ImagePasses> passes;
  const std::vector<std::unique_ptr<const DeviceNetwork>> networks;  // One for each language.
};

}  // namespace recto::opencl
