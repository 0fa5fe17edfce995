// Files that a PDF embeds: the TrueType font of the text layer, and an ICC profile of sRGB.
#pragma once

#include <cstdint>

namespace recto::pdf {

#include "output/pdf/resources.inc"

}  // namespace recto::pdf
