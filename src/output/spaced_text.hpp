// Plain text that keeps the spacing of the page, for a fixed-width font.
#pragma once

#include "output/writer.hpp"

namespace recto {

// In reading order, with wide gaps filled so that the columns of a block line up.
MakeWriter make_spaced_text_writer;

// Everything where it stands on the upright page, columns side by side.
MakeWriter make_layout_text_writer;

}  // namespace recto
