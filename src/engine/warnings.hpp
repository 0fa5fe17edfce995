// Says what may be missing from a page's result.
#pragma once

#include <vector>

#include "engine/records.hpp"
#include "page/page.hpp"

namespace recto {

std::vector<Warning> warnings_for(const PageContext& context, const Raster& raster,
                                  const PageRecord& page);

}  // namespace recto
