// Lets a caller stop work that is under way. Every stage calls check() in its outer loops.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>

#include "base/error.hpp"

namespace recto {

// A default Watch never stops anything.
class Watch {
 public:
  using Clock = std::chrono::steady_clock;

  Watch() = default;
  // `cancelled` may be null; otherwise it outlives the watch.
  Watch(const std::atomic<bool>* cancelled, std::optional<Clock::time_point> deadline)
      : cancelled_(cancelled), deadline_(deadline) {}

  // Throws if the work was cancelled or its time is up. Reads the clock, so call it about once a
  // millisecond and not once a pixel.
  void check() const {
    if (cancelled_ != nullptr && cancelled_->load(std::memory_order_relaxed)) {
      throw Error(Status::cancelled, "cancelled");
    }
    if (deadline_ && Clock::now() >= *deadline_) {
      throw Error(Status::timed_out, "the time limit passed; raise it or read a smaller page");
    }
  }

  // Whether check() would throw.
  [[nodiscard]] bool has_stopped() const {
    return (cancelled_ != nullptr && cancelled_->load(std::memory_order_relaxed)) ||
           (deadline_ && Clock::now() >= *deadline_);
  }

 private:
  const std::atomic<bool>* cancelled_ = nullptr;
  std::optional<Clock::time_point> deadline_;
};

}  // namespace recto
