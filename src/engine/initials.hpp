// Drop capitals: large letters that start a word on the first of several lines beside them.
#pragma once

#include "engine/attempt.hpp"

namespace recto {

// Fills in `attempt.initials`, and leaves each one's reading as that single letter.
void find_initials(Attempt& attempt);

}  // namespace recto
