// From the order in which text is printed to the order in which it is read.
#pragma once

#include <span>

#include "decode/reading.hpp"

namespace recto {

// The direction of the paragraph that has these lines.
bool is_right_to_left(std::span<const Reading> lines);

// Puts the words of a line, and the characters of each, in logical order, with brackets as they
// would be typed. Sets `right_to_left` and `space_before` for that order. Characters keep their
// columns.
Reading in_reading_order(Reading line, bool right_to_left_paragraph);

}  // namespace recto
