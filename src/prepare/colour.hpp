// Finds text that differs from its background in colour more than in brightness.
#pragma once

#include "image/raster.hpp"
#include "prepare/grey.hpp"
#include "prepare/stage_context.hpp"

namespace recto {

// The raster's brightness, with such text repainted dark on white.
GreyImage to_grey(const StageContext& context, const Raster& raster);

}  // namespace recto
