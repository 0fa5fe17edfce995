#define RECTO_VECTOR_BITS 512
#include "kernels/simd/x86.hpp"

#include "kernels/levels.hpp"
#include "kernels/simd/multiply.hpp"
#include "kernels/simd/pointwise.hpp"

namespace recto::avx512vnni {
namespace {

struct Dot : BroadcastQuad {
  RECTO_INLINE static Ints add(Ints sums, Bytes inputs, int /*which*/, Bytes weights) {
    return Ints(_mm512_dpbusd_epi32(Native(sums), Native(inputs), Native(weights)));
  }
};

}  // namespace

void install(KernelTables& kernels) {
  install_pointwise(kernels.network);
  // All four gates at once: 24 sums for ten loads, in 29 of the 32 registers.
  kernels.network.multiply = multiply<DotTile<Dot>, 6, 4>;
  kernels.network.needs_runs = false;
}

}  // namespace recto::avx512vnni
