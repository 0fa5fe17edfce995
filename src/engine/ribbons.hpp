// Reads the detector's lines, each cut from the raster as a ribbon, in the way that reads best.
#pragma once

#include <span>
#include <vector>

#include "engine/records.hpp"

namespace recto {

// A line of the detector, and how it lies among those of the page's ink.
struct Detection {
  DetectedLine line;
  std::vector<int> rivals{};  // The page's lines that have the same ink.
  bool is_read = false;       // Well, by those.
  LineRecord record{};
};

// Fills in the record of each. Its line is turned round if it ran against the page.
void read_ribbons(const PageContext& context, const Raster& raster, const PageRecord& page,
                  std::span<Detection> detections);

}  // namespace recto
