// The invisible text that lies over a page's print.
#pragma once

#include <string>

#include "output/pdf/sheet.hpp"

namespace recto::pdf {

// Operators for a content stream.
std::string text_layer(const Page& page, const Sheet& sheet);

}  // namespace recto::pdf
