// Finds text that differs from its ground in colour more than in brightness.
#pragma once

#include "image/raster.hpp"
#include "prepare/grey.hpp"
#include "prepare/workbench.hpp"

namespace recto {

// The raster's brightness, with such text repainted dark on white.
Grey to_grey(const Workbench& bench, const Raster& raster);

}  // namespace recto
