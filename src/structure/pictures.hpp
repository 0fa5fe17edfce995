// Where the pictures are: large patches of ink with no text among them.
#pragma once

#include <span>
#include <vector>

#include "prepare/prepared_page.hpp"

namespace recto {

// All boxes are on the prepared image.
std::vector<Box> find_pictures(const PreparedPage& page, std::span<const Box> graphics,
                               std::span<const Box> text);

}  // namespace recto
