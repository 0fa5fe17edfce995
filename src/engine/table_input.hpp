// What finding tables needs to know of a line.
#pragma once

#include "engine/records.hpp"
#include "page/page.hpp"
#include "structure/regions.hpp"

namespace recto {

// `record` is null for a line that was not read but known. The texts stay in `line`.
LineWords words_along(const Line& line, const LineRecord* record, const LineBox& box,
                      const Raster& raster);

}  // namespace recto
