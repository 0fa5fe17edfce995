// Builds the blocks of the result from an attempt's readings.
#pragma once

#include <vector>

#include "engine/attempt.hpp"
#include "page/page.hpp"

namespace recto {

// Text and tables, in reading order. Lines with no reading are left out.
std::vector<Block> text_blocks(const PageWork& work, const Attempt& attempt, Point raster_size);

std::vector<Block> pictures_and_rules(const PageWork& work, const Attempt& attempt,
                                      Point raster_size);

// Whether the attempt's lines run down the page.
bool reads_downwards(const PageWork& work, const Attempt& attempt);

}  // namespace recto
