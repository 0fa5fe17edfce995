// Tesseract's table: twelve fields for each page, block, paragraph, line and word, parents first.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_tsv_writer;

}  // namespace recto
