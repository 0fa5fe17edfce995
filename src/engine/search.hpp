// Runs the detector where the page's ink has not explained the picture.
#pragma once

#include <vector>

#include "engine/records.hpp"

namespace recto {

// In the raster's pixels.
struct Search {
  std::vector<Box> areas;
  std::vector<DetectedLine> lines;  // None crosses a column rule or a gutter.
};

Search search_unexplained(const PageContext& context, const Raster& raster, const PageRecord& page);

}  // namespace recto
