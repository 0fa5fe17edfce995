// The time since it was made.
#pragma once

#include <ctime>

namespace recto::opencl {

class Stopwatch {
 public:
  explicit Stopwatch(clockid_t clock = CLOCK_MONOTONIC) : clock_(clock), start_(now()) {}

  [[nodiscard]] double seconds() const { return now() - start_; }

 private:
  [[nodiscard]] double now() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return double(time.tv_sec) + double(time.tv_nsec) / 1e9;
  }

  clockid_t clock_;
  double start_;
};

}  // namespace recto::opencl
