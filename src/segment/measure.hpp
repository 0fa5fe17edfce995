// The heights of a line's letters, from how its ink is spread about the baseline.
#pragma once

#include <vector>

#include "segment/lines.hpp"

namespace recto {

// Sets the boxes and heights of line `index`, whose x-height is so far a rough size. Its box is
// left empty if it owns no ink.
void measure_line(SegmentedPage& page, int index);

// A line of small letters only, such as "was near.", looks like capitals until it is compared with
// the lines around it.
void infer_ascents(std::vector<LineShape>& lines);

// A letter or a sign that stands alone, as in the cell of a table, does not show its own size or
// baseline. It takes them from the nearest word in its row. Each lone sign gets a new line, and any
// that it was in is left with an empty box.
void align_lone_glyphs(SegmentedPage& page, const std::vector<Glyph>& glyphs,
                       const Deadline& deadline);

}  // namespace recto
