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

// As an Accelerator it takes every stage, and if it fails, the page fails. Its errors name it.
class Device final : public Accelerator {
 public:
  Device(const FoundDevice& device, const Host& host) try
      : found(device),
        context(device),
        passes(make_passes(context)),
        networks(make_networks(context, host)) {
  } catch (const Error& error) {
    throw device.named_in(error);
  }

  void page_begins(size_t /*pages_waiting*/) noexcept override {}
  [[nodiscard]] bool has_network() const override { return true; }
  [[nodiscard]] bool takes(DeviceStage /*stage*/, int64_t /*size*/) const override { return true; }
  [[nodiscard]] const char* warning() const override { return nullptr; }

  bool run(const std::function<void(const ImagePasses&)>& pass) const override {
    return call(pass, *passes);
  }
  bool run_network(size_t language, int64_t /*steps*/,
                   const std::function<void(const DeviceNetwork&)>& work) const override {
    return call(work, *networks[language]);
  }

  const FoundDevice found;
  const Context context;
  const std::unique_ptr<const ImagePasses> passes;
  const std::vector<std::unique_ptr<const DeviceNetwork>> networks;  // One for each language.

 private:
  bool call(const auto& work, const auto& part) const {
    try {
      work(part);
      return true;
    } catch (const Error& error) {
      throw found.named_in(error);
    }
  }
};

// The device "auto": the CPU, until there has been enough work for a device to be worth starting.
// It calls no driver before then. `long_job` is that of DeviceChoice.
std::unique_ptr<Accelerator> make_automatic(const Host& host, int64_t long_job);

}  // namespace recto::opencl
