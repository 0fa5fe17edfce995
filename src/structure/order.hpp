// The order in which a reader takes the blocks of a page.
#pragma once

#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "base/geometry.hpp"

namespace recto {

// Indices into `blocks`, for a page that reads from left to right.
std::vector<int> reading_order(std::span<const Box> blocks, std::span<const Box> gutters,
                               const Deadline& deadline);

}  // namespace recto
