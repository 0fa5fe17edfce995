#define RECTO_VECTOR_BITS 256
#include "kernels/simd/x86.hpp"

#include "kernels/levels.hpp"
#include "kernels/simd/multiply.hpp"

namespace recto::avxvnni {
namespace {

struct Dot : BroadcastQuad {
  RECTO_INLINE static Ints add(Ints sums, Bytes inputs, int /*which*/, Bytes weights) {
    return Ints(_mm256_dpbusd_avx_epi32(Native(sums), Native(inputs), Native(weights)));
  }
};

// Two units with a latency of five need ten sums under way, so a low tile has to be wide.
void multiply_any(const Product& product) {
  if (product.rows == 1) return multiply<DotTile<Dot>, 1, 4>(product);
  if (product.rows == 2) return multiply<DotTile<Dot>, 2, 2>(product);
  multiply<DotTile<Dot>, 6>(product);
}

}  // namespace

void install(KernelTables& kernels) {
  kernels.network.multiply = multiply_any;
  kernels.network.needs_runs = false;
}

}  // namespace recto::avxvnni
