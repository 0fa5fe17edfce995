#include "kernels/simd/arm.hpp"

#include "kernels/levels.hpp"
#include "kernels/simd/channels.hpp"
#include "kernels/simd/image.hpp"
#include "kernels/simd/multiply.hpp"
#include "kernels/simd/pointwise.hpp"
#include "kernels/simd/sampling.hpp"

namespace recto::neon {
namespace {

struct Colours {
  Words red;
  Words green;
  Words blue;

  [[nodiscard]] Words weighed(ColourWeights weights) const {
    return red * splat(weights.red) + green * splat(weights.green) + blue * splat(weights.blue);
  }
};

template <int channels>
uint8x16x3_t load_planes(const uint8_t* pixels) {
  if (channels == 3) return vld3q_u8(pixels);
  const uint8x16x4_t planes = vld4q_u8(pixels);
  return {{planes.val[0], planes.val[1], planes.val[2]}};
}

// From the weighted sums of pairs of pixels.
uint8x8_t chroma_of(Words sums) { return vqmovun_s16(vrshrq_n_s16(sums, 8) + splat(128)); }

template <int channels>
int split_blocks(const uint8_t* pixels, int width, bool blue_first, uint8_t* luma, uint8_t* blue,
                 uint8_t* red) {
  int x = 0;
  for (; x + vector_bytes <= width; x += vector_bytes) {
    const uint8x16x3_t planes = load_planes<channels>(pixels + ptrdiff_t{x} * channels);
    const Bytes r = blue_first ? planes.val[2] : planes.val[0];
    const Bytes g = planes.val[1];
    const Bytes b = blue_first ? planes.val[0] : planes.val[2];
    const Colours low{Words(zip_low(r, Bytes{})), Words(zip_low(g, Bytes{})),
                      Words(zip_low(b, Bytes{}))};
    const Colours high{Words(zip_high(r, Bytes{})), Words(zip_high(g, Bytes{})),
                       Words(zip_high(b, Bytes{}))};
    const Colours pairs{Words(vpaddlq_u8(r)), Words(vpaddlq_u8(g)), Words(vpaddlq_u8(b))};
    store(luma + x, vqrshrun_high_n_s16(vqrshrun_n_s16(low.weighed(luma_weights), 7),
                                        high.weighed(luma_weights), 7));
    store(blue + x / 2, chroma_of(pairs.weighed(blue_weights)));
    store(red + x / 2, chroma_of(pairs.weighed(red_weights)));
  }
  return x;
}

}  // namespace

void install(KernelTables& kernels) {
  kernels.colour.split_colour = split_colour<split_blocks<3>, split_blocks<4>>;
  install_image(kernels.image);
  kernels.image.sample_line = sample_line;
  install_channels(kernels.network);
  install_pointwise(kernels.network);
  kernels.network.multiply = multiply<RunTile, 2>;
  kernels.network.needs_runs = true;
}

}  // namespace recto::neon
