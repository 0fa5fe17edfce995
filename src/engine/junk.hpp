// Tells text from the pictures, stains and edges that were read along with it.
#pragma once

#include <vector>

#include "engine/attempt.hpp"

namespace recto {

// Empties the readings of the lines that are not text. Returns those among them that are shaped
// like text all the same.
std::vector<int> discard_junk(const PageWork& work, Attempt& attempt);

}  // namespace recto
