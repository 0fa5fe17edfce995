// Colour -> luma and chroma, as files are decoded. Files built for one instruction set include
// this: keep it to plain declarations.
#pragma once

#include <cstdint>

namespace recto {

// JPEG's weights, in 128ths so that they fit signed bytes. Grey keeps its level exactly.
struct ColourWeights {
  int red;
  int green;
  int blue;
};
constexpr ColourWeights luma_weights = {38, 75, 15};
constexpr ColourWeights blue_weights = {-22, -42, 64};
constexpr ColourWeights red_weights = {64, -54, -10};

// `pixels` have 3 or 4 `channels`, of which a fourth is ignored. Gives a luma for each, and a Cb
// and Cr for each pair, a last odd pixel being paired with itself. Touches nothing past the ends.
using SplitColourFn = void(const uint8_t* pixels, int width, int channels, bool blue_first,
                           uint8_t* luma, uint8_t* blue, uint8_t* red);

struct ColourKernels {
  SplitColourFn* split_colour;
};

namespace scalar {
SplitColourFn split_colour;
void install(ColourKernels& kernels);
}  // namespace scalar

}  // namespace recto
