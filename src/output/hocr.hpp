// hOCR, in the shape that Tesseract's clients parse, down to its mix of quotation marks.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_hocr_writer;

}  // namespace recto
