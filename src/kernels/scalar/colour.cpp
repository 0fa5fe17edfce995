#include <algorithm>
#include <cstddef>

#include "kernels/colour_kernels.hpp"

namespace recto::scalar {

void split_colour(const uint8_t* pixels, int width, int channels, bool blue_first, uint8_t* luma,
                  uint8_t* blue, uint8_t* red) {
  const auto weigh = [](const ColourWeights& weights, const ColourWeights& colour) {
    return weights.red * colour.red + weights.green * colour.green + weights.blue * colour.blue;
  };
  const auto colour_at = [&](int x) {
    const uint8_t* const pixel = pixels + ptrdiff_t{x} * channels;
    return ColourWeights{pixel[blue_first ? 2 : 0], pixel[1], pixel[blue_first ? 0 : 2]};
  };
  for (int x = 0; x < width; x += 2) {
    const int next = std::min(x + 1, width - 1);
    const ColourWeights a = colour_at(x);
    const ColourWeights b = colour_at(next);
    const ColourWeights pair = {a.red + b.red, a.green + b.green, a.blue + b.blue};
    luma[x] = uint8_t((weigh(luma_weights, a) + 64) >> 7);
    luma[next] = uint8_t((weigh(luma_weights, b) + 64) >> 7);
    blue[x / 2] = uint8_t(std::min(255, 128 + ((weigh(blue_weights, pair) + 128) >> 8)));
    red[x / 2] = uint8_t(std::min(255, 128 + ((weigh(red_weights, pair) + 128) >> 8)));
  }
}

void install(ColourKernels& kernels) { kernels.split_colour = split_colour; }

}  // namespace recto::scalar
