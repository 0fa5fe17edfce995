// Says what may be missing from a page's result.
#pragma once

#include <span>
#include <vector>

#include "engine/attempt.hpp"
#include "page/page.hpp"

namespace recto {

// `unread` are the lines that are shaped like text but were discarded.
std::vector<Warning> warnings_for(const PageWork& work, const Raster& raster,
                                  const Attempt& attempt, std::span<const int> unread);

}  // namespace recto
