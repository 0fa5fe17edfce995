#define RECTO_VECTOR_BITS 512
#include "kernels/simd/x86.hpp"

#include "kernels/levels.hpp"
#include "kernels/simd/multiply.hpp"
#include "kernels/simd/pointwise.hpp"

namespace recto::avx512 {

void install(KernelTables& kernels) {
  install_pointwise(kernels.network);
  // A panel is one vector, so twelve rows keep their 16-bit and 32-bit sums in registers.
  kernels.network.multiply = multiply<RunTile, 12>;
  kernels.network.needs_runs = true;
}

}  // namespace recto::avx512
