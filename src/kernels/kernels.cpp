#include "kernels/kernels.hpp"

#include "config.h"
#include "kernels/levels.hpp"

namespace recto {

Kernels kernels_for(Isa isa) {
  Kernels kernels{.isa = isa};
  scalar::install(kernels.colour);
  scalar::install(kernels.image);
  scalar::install(kernels.network);
#if RECTO_HAVE_AVX2
  if (isa >= Isa::avx2) {
    avx2::install(kernels.colour);
    avx2::install(kernels.network);
  }
#endif
  return kernels;
}

}  // namespace recto
