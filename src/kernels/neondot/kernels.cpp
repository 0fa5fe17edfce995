#include "kernels/simd/arm.hpp"

#include "kernels/levels.hpp"
#include "kernels/simd/multiply.hpp"

namespace recto::neondot {
namespace {

// sdot takes its quad from any lane of a register, so one load serves four steps.
struct Dot {
  static constexpr int quads_per_load = 4;

  RECTO_INLINE static Bytes inputs(const uint8_t* from) { return load(from); }
  RECTO_INLINE static Ints add(Ints sums, Bytes inputs, int which, Bytes weights) {
    const auto x = int8x16_t(inputs);
    const auto w = int8x16_t(weights);
    if (which == 0) return vdotq_laneq_s32(sums, w, x, 0);
    if (which == 1) return vdotq_laneq_s32(sums, w, x, 1);
    if (which == 2) return vdotq_laneq_s32(sums, w, x, 2);
    return vdotq_laneq_s32(sums, w, x, 3);
  }
};

// Sixteen sums are enough for four units, and leave room to load ahead. A low tile has to be wide.
void multiply_any(const Product& product) {
  if (product.rows <= 2) return multiply<DotTile<Dot>, 2, 2>(product);
  multiply<DotTile<Dot>, 4>(product);
}

}  // namespace

void install(KernelTables& kernels) {
  kernels.network.multiply = multiply_any;
  kernels.network.needs_runs = false;
}

}  // namespace recto::neondot
