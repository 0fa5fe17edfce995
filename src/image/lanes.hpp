// Sixteen bytes at a time, in the vector types that GCC and Clang offer on every CPU. They serve
// loops that wait on memory or on the pixel before, which wider instructions would not speed up.
#pragma once

#include <cstdint>
#include <cstring>

namespace recto {

constexpr int lane_count = 16;
using ByteLanes = uint8_t __attribute__((vector_size(lane_count)));
using HalfLanes = uint8_t __attribute__((vector_size(lane_count / 2)));
using WordLanes = uint16_t __attribute__((vector_size(lane_count)));
using SignedLanes = int16_t __attribute__((vector_size(lane_count)));

template <typename Value>
Value load(const uint8_t* from) {
  Value value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename Value>
void store(uint8_t* to, const Value& value) {
  std::memcpy(to, &value, sizeof value);
}

inline bool all_zero(ByteLanes lanes) {
  using Halves = uint64_t __attribute__((vector_size(lane_count)));
  const auto halves = Halves(lanes);
  return (halves[0] | halves[1]) == 0;
}

}  // namespace recto
