// Text that runs up or down an upright page: stamps, axis labels and the heads of narrow columns.
#pragma once

#include "engine/records.hpp"

namespace recto {

// For a page that has been read. Lines that read better on their side replace what was read there.
PageRecord read_sideways_lines(const PageContext& context, PageRecord page);

}  // namespace recto
