// The thresholded pages in which lines are sought, for finding out why text was missed.
#pragma once

#include "output/writer.hpp"

namespace recto {

// A TIFF in black and white, with a page for each.
MakeWriter make_ink_writer;

}  // namespace recto
