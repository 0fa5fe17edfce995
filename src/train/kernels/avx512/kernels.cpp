#include <immintrin.h>

namespace recto::train {
namespace {

using Vector = float __attribute__((vector_size(64)));
using Bits = unsigned __attribute__((vector_size(64)));
constexpr int registers = 24;

Vector fused(Vector a, Vector b, Vector c) { return _mm512_fmadd_ps(a, b, c); }
Vector root(Vector a) { return _mm512_maskz_sqrt_ps(0xFFFF, a); }

}  // namespace
}  // namespace recto::train

#include "train/kernels/simd/level.hpp"

recto::train::FloatKernels recto::train::avx512_kernels() { return this_level; }
