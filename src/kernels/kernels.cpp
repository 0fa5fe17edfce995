#include "kernels/kernels.hpp"

#include "config.h"

namespace recto {

// A build has the levels of one architecture only.
Kernels kernels_for(Isa isa) {
  Kernels kernels{{}, isa};
  scalar::install(kernels.colour);
  scalar::install(kernels.image);
  scalar::install(kernels.network);
#if RECTO_HAVE_SSSE3
  if (isa >= Isa::ssse3) ssse3::install(kernels);
#endif
#if RECTO_HAVE_AVX2
  if (isa >= Isa::avx2) avx2::install(kernels);
#endif
#if RECTO_HAVE_AVXVNNI
  if (isa == Isa::avxvnni) avxvnni::install(kernels);  // Many CPUs with AVX-512 lack it.
#endif
#if RECTO_HAVE_AVX512
  if (isa == Isa::avx512) avx512::install(kernels);
#endif
#if RECTO_HAVE_AVX512VNNI
  if (isa >= Isa::avx512vnni) avx512vnni::install(kernels);
#endif
#if RECTO_HAVE_NEON
  if (isa >= Isa::neon) neon::install(kernels);
#endif
#if RECTO_HAVE_NEONDOT
  if (isa >= Isa::neondot) neondot::install(kernels);
#endif
  return kernels;
}

}  // namespace recto
