#include <arm_neon.h>

namespace recto::train {
namespace {

using Vector = float __attribute__((vector_size(16)));
using Bits = unsigned __attribute__((vector_size(16)));
constexpr int registers = 24;

Vector fused(Vector a, Vector b, Vector c) { return vfmaq_f32(c, a, b); }
Vector root(Vector a) { return vsqrtq_f32(a); }

}  // namespace
}  // namespace recto::train

#include "train/kernels/simd/level.hpp"

recto::train::FloatKernels recto::train::neon_kernels() { return this_level; }
