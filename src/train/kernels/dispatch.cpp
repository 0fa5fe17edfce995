#include "train/kernels/dispatch.hpp"

#include "config.h"

#if RECTO_HAVE_AVX2
#include <cpuid.h>
#endif

namespace recto::train {
namespace {

#if RECTO_HAVE_AVX2
// Recognition's AVX2 level does without it, and a hypervisor may hide it.
bool has_fma() {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  return __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_FMA) != 0;
}
#endif

}  // namespace

FloatKernels float_kernels_for([[maybe_unused]] Isa isa) {
#if RECTO_HAVE_AVX512
  if (isa >= Isa::avx512) return avx512_kernels();
#endif
#if RECTO_HAVE_AVX2
  if (isa >= Isa::avx2 && has_fma()) return avx2_kernels();
#endif
#if RECTO_HAVE_NEON
  if (isa >= Isa::neon) return neon_kernels();
#endif
  return scalar_kernels();
}

}  // namespace recto::train
