// The numbers that define the softmax, wherever it is computed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "network/scores.hpp"

namespace recto {

constexpr int logit_bits = 8;  // Leaves a range of 128 either way.
constexpr int logit_one = 1 << logit_bits;
constexpr int log_per_logit = log_one / logit_one;
constexpr int ln_hundred = 1179;    // In logits.
constexpr uint32_t ln_two = 22713;  // In Q15.
// A class that is e^10 times less likely than the best is left out of the sum.
constexpr int negligible_gap = 10;
constexpr int share_bits = 16;               // The sum over 65,535 classes fits in 32 bits.
constexpr int16_t absent_logit = INT16_MIN;  // Of padding, and of a class that is not allowed.

// e^(-n / per_unit) in 1/2^32ths, from e^(-1 / per_unit) in the same.
template <size_t size>
constexpr std::array<uint64_t, size> powers_of(uint64_t ratio) {
  std::array<uint64_t, size> powers{uint64_t{1} << 32};
  for (size_t n = 1; n < size; ++n) powers[n] = (powers[n - 1] * ratio) >> 32;
  return powers;
}
constexpr auto whole_powers = powers_of<negligible_gap>(1'580'030'169);
constexpr auto fraction_powers = powers_of<logit_one>(4'278'222'805);

}  // namespace recto
