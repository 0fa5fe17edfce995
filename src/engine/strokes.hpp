// The thickness and slant of a word's strokes, from which its style is estimated.
#pragma once

#include "engine/records.hpp"
#include "page/page.hpp"

namespace recto {

// `box` is around the word's ink on the line's image.
void measure_strokes(const LineRecord& line, const Box& box, bool with_slant, Word& word);

}  // namespace recto
