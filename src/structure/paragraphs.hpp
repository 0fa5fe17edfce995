// Where paragraphs start in a column of lines.
#pragma once

#include <span>
#include <vector>

#include "structure/stacks.hpp"

namespace recto {

// A flag for each line, set for the first. The lines read from left to right.
std::vector<bool> paragraph_starts(std::span<const Piece> lines);

}  // namespace recto
