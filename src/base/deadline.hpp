// Lets a caller stop work that is under way. Every stage calls check() in its outer loops.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/error.hpp"

namespace recto {

// A default Deadline never stops anything.
class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  Deadline() = default;
  // Either flag stops the work. Each may be null; otherwise it outlives the deadline.
  Deadline(const std::atomic<bool>* cancelled, std::optional<Clock::time_point> end,
           const std::atomic<bool>* abandoned = nullptr)
      : cancelled_(cancelled), abandoned_(abandoned), end_(end) {}

  // Throws if the work was cancelled or its time is up. Reads the clock, so call it about once a
  // millisecond and not once a pixel.
  void check() const {
    if (is_set(cancelled_) || is_set(abandoned_)) throw Error(Status::cancelled, "cancelled");
    if (end_ && Clock::now() >= *end_) {
      throw Error(Status::timed_out, "the time limit passed", "raise it or read a smaller page");
    }
  }

  // For a loop whose turns take a few microseconds or less.
  void check_now_and_then(size_t turn) const {
    if (turn % 64 == 0) check();
  }

  // Whether check() would throw.
  [[nodiscard]] bool has_stopped() const {
    return is_set(cancelled_) || is_set(abandoned_) || (end_ && Clock::now() >= *end_);
  }

 private:
  static bool is_set(const std::atomic<bool>* flag) {
    return flag != nullptr && flag->load(std::memory_order_relaxed);
  }

  const std::atomic<bool>* cancelled_ = nullptr;
  const std::atomic<bool>* abandoned_ = nullptr;
  std::optional<Clock::time_point> end_;
};

// As sort_by() in integer.hpp, for a list that may be as long as a page has specks.
template <typename Items, typename Key>
void sort_by(Items& items, const Deadline& deadline, Key key) {
  uint16_t comparisons = 0;
  std::stable_sort(items.begin(), items.end(), [&](const auto& a, const auto& b) {
    if (++comparisons == 0) deadline.check();
    return key(a) < key(b);
  });
}

}  // namespace recto
