// The stages after a page's first reading, in the order that read_pages.cpp runs them.
#pragma once

#include <span>
#include <vector>

#include "engine/records.hpp"

namespace recto {

// Lines that read better on their side replace what was read there.
PageRecord read_sideways_lines(const PageContext& context, PageRecord page);

// Reads doubtful words again, drawn differently, as far as the effort allows.
PageRecord reread_doubtful_words(const PageContext& context, PageRecord page);

// Marks the lines that are not text as rejected.
PageRecord reject_non_text(const PageContext& context, PageRecord page);
// Whether the user should be told if a line of this shape is rejected.
bool looks_like_text(const LineShape& line);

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
