// A PDF's title, and what it claims of itself.
#pragma once

#include <string>

#include "pdf/qpdf/objects.hpp"

namespace recto::pdf {

bool has_signature(QPDF& file);
bool claims_pdfa(QPDF& file);

// In the information dictionary and in any XMP, which PDF/A requires to agree.
void replace_title(QPDF& file, const std::string& title, const std::string& in_xml);

}  // namespace recto::pdf
