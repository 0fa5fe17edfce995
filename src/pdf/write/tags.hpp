// The structure tree of a tagged PDF, from which screen readers take its text.
#pragma once

#include <string>

#include "pdf/qpdf/objects.hpp"

namespace recto::pdf {

// Adds a paragraph after the tagged content of a page, which counts from 0. Returns the operation
// that begins its marked content, or nothing if the document has no tags.
std::string add_paragraph_tag(QPDF& file, size_t page);

}  // namespace recto::pdf
