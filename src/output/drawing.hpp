// A picture of what was found, for people to look at.
#pragma once

#include "output/writer.hpp"

namespace recto {

// One PNG: the pages below one another, upright and faded, with the results drawn on them.
MakeWriter make_drawing_writer;

}  // namespace recto
