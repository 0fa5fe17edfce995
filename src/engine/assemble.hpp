// Builds the result from a page's records.
#pragma once

#include <span>

#include "engine/records.hpp"
#include "page/page.hpp"

namespace recto {

// Everything but the warnings and times. `known_lines` are as in PageTask.
Page assemble_page(const PageContext& context, const Raster& raster, const PageRecord& page,
                   std::span<const Line> known_lines);

}  // namespace recto
