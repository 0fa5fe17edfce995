// Tesseract's box files, which its training tools and pytesseract read.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_box_writer;          // A row for each character.
MakeWriter make_lstm_box_writer;     // The same with spaces and line ends, all in their line's box.
MakeWriter make_wordstr_box_writer;  // A row for each line.

}  // namespace recto
