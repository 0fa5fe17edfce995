// A letter or a dash that stands alone, as in the cell of a table, does not show its own size or
// baseline. It takes them from the nearest word in its row.
#pragma once

#include <vector>

#include "segment/lines.hpp"

namespace recto {

// Marks lone letters and sets their inferred ascent, and adds a line for each lone dash.
void align_lone_glyphs(SegmentedPage& page, const std::vector<Glyph>& glyphs,
                       const std::vector<int>& glyph_owners, const Deadline& deadline);

}  // namespace recto
