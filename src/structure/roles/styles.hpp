// Bold, italic and fixed-width type, as far as the shapes of words show them.
#pragma once

#include "page/page.hpp"

namespace recto {

// Decides which of the words whose strokes were measured are bold and italic.
void estimate_styles(Page& page);

// Above 0 if the characters at the ends of its words stand on a grid; 0 if there are too few.
int fixed_pitch_evidence(const Line& line);

}  // namespace recto
