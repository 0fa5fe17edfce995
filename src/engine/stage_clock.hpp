// Adds up the time that each stage takes on a page.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <vector>

#include "page/page.hpp"

namespace recto {

enum class Stage : uint8_t {
  prepare,
  layout,
  detect,
  cut,
  network,
  device_network,
  decode,
  assemble
};

class StageClock {
 public:
  // Returns what `work` does. Any thread may call it.
  template <typename Work>
  auto time(Stage stage, const Work& work) {
    const Lap lap{totals_[size_t(stage)], Clock::now()};
    return work();
  }

  [[nodiscard]] std::vector<StageTime> times() const {
    std::vector<StageTime> times;
    for (size_t i = 0; i < names.size(); ++i) {
      if (Stage(i) != Stage::device_network || totals_[i] > 0)
        times.push_back({names[i], totals_[i]});
    }
    return times;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::array names{"prepare", "layout",          "detect", "cut",
                                    "network", "network, OpenCL", "decode", "assemble"};

  struct Lap {
    std::atomic<int64_t>& total;
    Clock::time_point start;
    ~Lap() { total += std::chrono::nanoseconds(Clock::now() - start).count(); }
  };

  std::array<std::atomic<int64_t>, names.size()> totals_{};
};

}  // namespace recto
