// Tells text from the pictures, stains and edges that were read along with it.
#pragma once

#include "engine/records.hpp"

namespace recto {

// Marks the lines that are not text as rejected.
PageRecord reject_non_text(const PageContext& context, PageRecord page);

// Whether the user should be told if a line of this shape is rejected.
bool looks_like_text(const LineShape& line);

}  // namespace recto
