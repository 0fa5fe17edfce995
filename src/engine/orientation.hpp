// Chooses how a page is segmented: which way up, with what shape of pixels, for which script, and
// whether blurred. Each choice is made by reading a few lines both ways.
#pragma once

#include <optional>

#include "engine/confidence.hpp"

namespace recto {

// A few long lines, or parts of them, read as they lie and upside down.
struct ConfidenceBothWays {
  ConfidenceStats upright;
  ConfidenceStats upside_down;
};

// By one language, or if none is given by all together.
ConfidenceBothWays sample_both_ways(const PageContext& context, const PageRecord& page,
                                    size_t lines, std::optional<int> language = {});

PageRecord turned(const PageContext& context, const PageRecord& page, int quarters);

// The lines of the raster, as its tags and the shapes of its ink suggest.
PageRecord segment_raster(const PageContext& context, const Raster& raster);

// Before a page is read: settles its script and which end its lines start at, and joins broken
// print.
PageRecord resegment_if_better(const PageContext& context, PageRecord page);

// If the page has read badly, and a sample reads clearly better turned or blurred: that, not yet
// read.
std::optional<PageRecord> better_orientation(const PageContext& context, const PageRecord& page);

}  // namespace recto
