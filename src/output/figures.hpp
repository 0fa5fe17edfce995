// Cuts a page's pictures out of its image.
#pragma once

#include <cstdint>
#include <vector>

#include "image/raster.hpp"
#include "page/page.hpp"

namespace recto {

// A PNG file of what is in `box`, the right way up.
std::vector<uint8_t> figure_png(const Page& page, const Raster& raster, const Box& box);

}  // namespace recto
