// A page's image as an object of the PDF.
#pragma once

#include <string>

#include "output/encode.hpp"

namespace recto::pdf {

bool is_cmyk(const CompressedPage& page);

// The entries of the stream's dictionary. `cmyk_space` is the colour space for CMYK samples.
std::string picture_entries(const CompressedPage& page, const std::string& cmyk_space);

}  // namespace recto::pdf
