// How much of the page around a line its image holds.
#pragma once

#include <span>

#include "base/geometry.hpp"
#include "train/learn/random.hpp"
#include "train/render/typeset.hpp"

namespace recto::train {

// Lengths are pixels of the image, and y grows downwards.
struct Frame {
  Point size;
  float origin = 0;  // The x at which the baseline starts.
  float baseline = 0;
  Box ink;
};

// Most frames are like the crops that the engine cuts; the others are tighter or looser. None cuts
// more than an edge off a glyph.
Frame frame_around(std::span<const PlacedGlyph> glyphs, const TypeSettings& settings,
                   Random& random);

}  // namespace recto::train
