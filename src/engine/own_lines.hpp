// A PDF's own text, as lines of the result.
#pragma once

#include <span>
#include <vector>

#include "page/page.hpp"
#include "pdf/own_text.hpp"

namespace recto {

// Words and their characters are put in logical order. Lines are cut at the edges of `regions`.
std::vector<Line> own_lines(std::span<const pdf::OwnLine> lines, Point raster_size,
                            std::span<const Box> regions);

}  // namespace recto
