#include <bit>
#include <cmath>
#include <cstdint>

namespace recto::train {
namespace {

using Vector = float;
using Bits = uint32_t;
constexpr int registers = 16;

// Without the instruction, fmaf() takes tens of nanoseconds. In doubles the product is exact, and
// rounding the sum twice is harmless unless it lands midway between two floats or is subnormal.
[[gnu::always_inline]] inline Vector fused(Vector a, Vector b, Vector c) {
#ifndef FP_FAST_FMAF
  const double sum = double{a} * b + c;
  const auto bits = std::bit_cast<uint64_t>(sum);
  const bool midway = (bits & 0x1FFF'FFFF) == 0x1000'0000;
  const bool subnormal = (bits << 1) - 1 < std::bit_cast<uint64_t>(0x1p-126) << 1;
  if (!midway && !subnormal) [[likely]] {
    return float(sum);
  }
#endif
  return std::fma(a, b, c);
}

Vector root(Vector a) { return std::sqrt(a); }

}  // namespace
}  // namespace recto::train

#include "train/kernels/simd/level.hpp"

recto::train::FloatKernels recto::train::scalar_kernels() { return this_level; }
