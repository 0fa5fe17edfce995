// A device that is ready for work.
#pragma once

#include <memory>
#include <vector>

#include "device/devices.hpp"
#include "opencl/context.hpp"

namespace recto::opencl {

// `context` outlives the results of these two. There is a network for each of the host's models.
std::unique_ptr<const ImagePasses> make_passes(const Context& context);
std::vector<std::unique_ptr<const DeviceNetwork>> make_networks(const Context& context,
                                                                const Host& host);

// As an Offload it takes every pass, and throws if one fails.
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

// The device "auto": the CPU, until there has been enough work for a device to be worth starting.
// It calls no driver before then. `long_job` is that of DeviceChoice.
std::unique_ptr<Accelerator> make_automatic(const Host& host, int64_t long_job);

}  // namespace recto::opencl
