#include <immintrin.h>

namespace recto::train {
namespace {

using Vector = float __attribute__((vector_size(32)));
using Bits = unsigned __attribute__((vector_size(32)));
constexpr int registers = 12;

Vector fused(Vector a, Vector b, Vector c) { return _mm256_fmadd_ps(a, b, c); }
Vector root(Vector a) { return _mm256_sqrt_ps(a); }

}  // namespace
}  // namespace recto::train

#include "train/kernels/simd/level.hpp"

recto::train::FloatKernels recto::train::avx2_kernels() { return this_level; }
