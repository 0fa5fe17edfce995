// Whether a line has been read well enough to stand against the detector's.
#pragma once

#include <vector>

#include "engine/records.hpp"

namespace recto {

// In percent. Letters that were passed over count as wrong.
int sureness_of(const LineRecord& line);

// The recogniser passes over a reversed or a very dim word with no sign of doubt.
bool has_skipped_ink(const LineRecord& line);

bool is_long_print(const LineRecord& line);

// It is for another model to read, however this one has fared.
bool is_in_other_script(const LineRecord& line);

// Enough has read well to show which way up the page is, and how well it can be read.
bool has_running_text(const PageRecord& page);

// The ink makes hundreds of lines, as noise and halftones do. Few read well, and the
// detector has seen none.
bool is_texture(const PageRecord& page);

// The lines that need no second opinion: they read about as well as the better ones of their page.
std::vector<bool> well_read(const PageRecord& page);

}  // namespace recto
