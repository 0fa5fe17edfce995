// Random numbers that are the same on every machine, which those of <random> are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace recto::train {

// A counter, scrambled as in SplitMix64.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // A stream of its own for each `key`, so that no user depends on how many numbers another drew.
  [[nodiscard]] Random branch(uint64_t key) const {
    return Random(Random(Random(state_).next() + key).next());
  }

  uint64_t next() {
    uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
  }

  uint32_t below(uint32_t limit) { return uint32_t((next() >> 32) * limit >> 32); }
  float between(float low, float high) {
    return low + (high - low) * (float(next() >> 40) * 0x1p-24F);
  }
  float within(float limit) { return between(-limit, limit); }
  bool chance(float probability) { return between(0, 1) < probability; }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(uint32_t(left))]);
    }
  }

 private:
  uint64_t state_;
};

}  // namespace recto::train
