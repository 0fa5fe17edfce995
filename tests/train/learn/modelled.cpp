#include <cmath>

namespace recto::train {
namespace {

using Vector = float __attribute__((vector_size(64)));
using Bits = unsigned __attribute__((vector_size(64)));
constexpr int registers = 24;

Vector fused(Vector a, Vector b, Vector c) {
  for (int lane = 0; lane < 16; ++lane) c[lane] = std::fma(a[lane], b[lane], c[lane]);
  return c;
}

Vector root(Vector a) {
  for (int lane = 0; lane < 16; ++lane) a[lane] = std::sqrt(a[lane]);
  return a;
}

}  // namespace
}  // namespace recto::train

#include "train/kernels/simd/level.hpp"
#include "train/learn/modelled.hpp"

recto::train::FloatKernels recto::test::modelled_avx512_kernels() { return train::this_level; }
