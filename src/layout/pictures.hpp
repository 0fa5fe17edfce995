// Where the pictures are: large patches of ink with no text among them.
#pragma once

#include <span>
#include <vector>

#include "prepare/sheet.hpp"

namespace recto {

// All boxes are on the sheet.
std::vector<Box> find_pictures(const Sheet& sheet, std::span<const Box> graphics,
                               std::span<const Box> text);

}  // namespace recto
