// What the kernels are written in. A level defines, before it includes any file of this folder:
//
//   Vector, Bits     floats and 32-bit unsigned integers, as many of each
//   registers        how many vectors of sums a product may keep
//   fused(a, b, c)   a * b + c, rounded once
//   root(a)          the square root
#pragma once

#include "train/kernels/table.hpp"

namespace recto::train {
namespace {

// NOLINTNEXTLINE(bugprone-sizeof-expression): a scalar level has one.
inline constexpr int lanes = sizeof(Vector) / sizeof(float);

inline Vector all(float value) { return value - Vector{}; }

inline Vector load(const float* first) {
  Vector vector;
  __builtin_memcpy(&vector, first, sizeof vector);
  return vector;
}

inline void store(float* first, Vector vector) { __builtin_memcpy(first, &vector, sizeof vector); }

inline Vector larger(Vector a, Vector b) { return a > b ? a : b; }
inline Vector smaller(Vector a, Vector b) { return a < b ? a : b; }
inline Vector within(Vector x, float limit) { return smaller(larger(x, all(-limit)), all(limit)); }

// Rounds what is under 1e-13 to zero. Errors fade on their way back along a line, and subnormal
// numbers are a hundred times slower on some CPUs. The CPUs' own flushing is not the same on all.
inline Vector flushed(Vector x) {
  const Vector small = all(0x1p-19F);
  return (x + small) - small;
}

// For x within +-80. The relative error is under 4e-6.
inline Vector exponential(Vector x) {
  // Adding this leaves a whole number in the low bits, biased as a float's exponent is.
  const Vector rounder = all(0x1.8p23F + 127);
  const Vector doublings = fused(x, all(1.44269504F), rounder);
  const Vector rest = fused(rounder - doublings, all(0.693147181F), x);
  Vector series = fused(rest, all(1.0F / 120), all(1.0F / 24));
  series = fused(series, rest, all(1.0F / 6));
  series = fused(series, rest, all(0.5F));
  series = fused(series, rest, all(1));
  series = fused(series, rest, all(1));
  return series * __builtin_bit_cast(Vector, __builtin_bit_cast(Bits, doublings) << 23);
}

// For x up to 0, stopping at a value whose square is still a normal number.
inline Vector share_of_largest(Vector x) { return exponential(larger(x, all(-40))); }

// For x from 1 to 3, by the series of the inverse hyperbolic tangent around the root of 3.
inline Vector small_logarithm(Vector x) {
  const Vector ratio = (x - all(1.73205081F)) / (x + all(1.73205081F));
  const Vector square = ratio * ratio;
  Vector series = fused(square, all(2.0F / 9), all(2.0F / 7));
  series = fused(series, square, all(2.0F / 5));
  series = fused(series, square, all(2.0F / 3));
  series = fused(series, square, all(2));
  return fused(series, ratio, all(0.549306144F));
}

inline Vector logistic(Vector x) { return all(1) / (all(1) + exponential(within(-x, 18))); }

inline Vector hyperbolic_tangent(Vector x) { return fused(logistic(x + x), all(2), all(-1)); }

// The slopes of the two, from their values.
inline Vector logistic_slope(Vector y) { return fused(-y, y, y); }
inline Vector tangent_slope(Vector y) { return fused(-y, y, all(1)); }

}  // namespace
}  // namespace recto::train
