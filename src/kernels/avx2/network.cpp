#define RECTO_VECTOR_BITS 256
#include "kernels/simd/x86.hpp"

#include "kernels/levels.hpp"
#include "kernels/simd/multiply.hpp"
#include "kernels/simd/pointwise.hpp"

namespace recto::avx2 {

void install(NetworkKernels& kernels) {
  install_pointwise(kernels);
  // Twelve sums, two vectors of weights, the inputs and a product fill the sixteen registers.
  kernels.multiply = [](const Product& product) { multiply_from<RunTile, 6, 2>(product, 0); };
  kernels.needs_runs = true;
}

}  // namespace recto::avx2
