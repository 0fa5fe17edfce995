// How much of the sheet around each line goes into its strip, which sets the size of its letters.
#pragma once

#include <span>
#include <vector>

#include "engine/attempt.hpp"

namespace recto {

std::vector<LineCrop> frame_lines(std::span<const TextLine> lines, const Script& script);

}  // namespace recto
