// Tells text from the pictures, stains and edges that were read along with it.
#pragma once

#include <array>
#include <vector>

#include "engine/records.hpp"

namespace recto {

// models/filter/fit_filter.py fits the decisions to these. Fit them again after any change.
using LineFeatures = std::array<int16_t, 25>;
std::vector<LineFeatures> features_of(const PageContext& context, const PageRecord& page);

// Marks the lines that are not text, or could not be read, as rejected.
PageRecord reject_non_text(const PageContext& context, PageRecord page);

}  // namespace recto
