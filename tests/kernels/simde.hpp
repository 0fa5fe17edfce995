// Stands in for the intrinsics, so that the VNNI levels can be tested on any CPU with AVX2.
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define RECTO_INTRINSICS_INCLUDED
#undef _mm256_dpbusd_avx_epi32
#define _mm256_dpbusd_avx_epi32 simde_mm256_dpbusd_epi32
#undef _mm512_madd_epi16  // SIMDe 0.7.4 gives it the arguments of the masked form.
#define _mm512_madd_epi16 simde_mm512_madd_epi16
