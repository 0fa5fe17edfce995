// What an engine sees of a device other than the CPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernels/offload.hpp"
#include "network/network.hpp"

namespace recto {

// A Network on a device. Threads may share it. A failure is thrown as Status::device.
class DeviceNetwork {
 public:
  // Waits for the scores of one batch.
  using Pending = std::function<std::vector<LineScores>(const Deadline&)>;

  virtual ~DeviceNetwork() = default;

  // How many timesteps make a full batch.
  [[nodiscard]] virtual int64_t batch_steps() const = 0;

  // Starts what Network::score() does, and returns once the arguments are no longer needed.
  [[nodiscard]] virtual Pending submit(std::span<const Strip> strips,
                                       std::span<const uint8_t> allowed_classes) const = 0;
};

// Decides which work goes to a device, and starts the device when it is first worth it.
class Accelerator : public Offload {
 public:
  // To be called before each page, with the number of pages that are queued behind it.
  virtual void page_begins(size_t pages_waiting) noexcept = 0;

  // Whether a device has the network, so that pages are best read several at a time.
  [[nodiscard]] virtual bool has_network() const = 0;

  // Runs `work` if a device is to take so many timesteps. False if the CPU is to do them.
  virtual bool run_network(size_t language, int64_t steps,
                           const std::function<void(const DeviceNetwork&)>& work) const = 0;

  // Why a device was given up, or null. Once there is a reason, it never changes.
  [[nodiscard]] virtual const char* warning() const = 0;
};

}  // namespace recto
