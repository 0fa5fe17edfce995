// Finds ink that is texture: dense speckle, and fields of dots too coarse to be smoothed away.
// Looking for lines in it would take far longer than reading a page does.
#pragma once

#include <vector>

#include "prepare/components.hpp"

namespace recto {

// A flag for each component, or no flags if there is none. Letters that stand on it are spared.
std::vector<bool> find_texture(const Components& ink, Point size);

}  // namespace recto
