// A page's image as an object of the PDF.
#pragma once

#include <string>

#include "image/compressed_page.hpp"

namespace recto::pdf {

// The entries of the stream's dictionary.
std::string picture_entries(const CompressedPage& page);

}  // namespace recto::pdf
