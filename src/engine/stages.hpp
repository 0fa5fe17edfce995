// The stages after a page's first segmentation, in the order that read_pages.cpp runs them.
#pragma once

#include <span>
#include <vector>

#include "engine/records.hpp"

namespace recto {

// A page that is bent, or has text too small to be thresholded, is segmented again in a flat and
// large enough picture.
PageRecord flatten_and_enlarge(const PageContext& context, const Raster& raster, PageRecord page);

// Adds the lines that only the detector finds, and takes its lines where they read better.
PageRecord read_detected_lines(const PageContext& context, const Raster& raster, PageRecord page);

// Reads doubtful words again, drawn differently, as far as the effort allows.
PageRecord reread_doubtful_words(const PageContext& context, PageRecord page);

// Moves each one from the page's lines into the record of the line that it starts.
PageRecord attach_drop_capitals(const PageContext& context, PageRecord page);

// The same for bullets and raised numbers.
PageRecord attach_marks(const PageContext& context, PageRecord page);

// Everything but the warnings and times. `known_lines` are as in PageTask.
Page assemble_page(const PageContext& context, const Raster& raster, const PageRecord& page,
                   std::span<const Line> known_lines);

std::vector<Warning> warnings_for(const PageContext& context, const Raster& raster,
                                  const PageRecord& page);

}  // namespace recto
