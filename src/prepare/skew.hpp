// The size of a page's text and the angle of its lines, from the shapes of its ink alone.
#pragma once

#include "prepare/components.hpp"

namespace recto {

// About the height of a small letter, in pixels; 0 if nothing is shaped like one.
int measure_text_size(const Components& ink);

// The clockwise angle of the lines in thousandths of a degree, from about -45 to 135 degrees. Which
// end they start at is for the recogniser to say.
int measure_line_angle(const Components& ink, int text_size);

}  // namespace recto
