// Whether a PDF's font is bold, italic or of fixed width.
#pragma once

#include "base/type_style.hpp"
#include "pdf/qpdf/objects.hpp"

namespace recto::pdf {

TypeStyle style_of_font(const Object& font);

}  // namespace recto::pdf
