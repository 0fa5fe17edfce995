#define RECTO_VECTOR_BITS 128
#include "kernels/simd/x86.hpp"

#include "kernels/levels.hpp"
#include "kernels/simd/channels.hpp"
#include "kernels/simd/image.hpp"
#include "kernels/simd/multiply.hpp"
#include "kernels/simd/pointwise.hpp"
#include "kernels/simd/sampling.hpp"
#include "kernels/simd/x86_colour.hpp"

namespace recto::ssse3 {

void install(KernelTables& kernels) {
  kernels.colour.split_colour = split_colour<split_blocks<3>, split_blocks<4>>;
  install_image(kernels.image);
  kernels.image.sample_line = sample_line;
  install_channels(kernels.network);
  install_pointwise(kernels.network);
  kernels.network.multiply = multiply<RunTile, 2>;
  kernels.network.needs_runs = true;
}

}  // namespace recto::ssse3
