// Searchable PDF: each page's image, with its text invisible on top.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_pdf_writer;
// Without the images, to be laid over pages that another program has.
MakeWriter make_text_only_pdf_writer;

}  // namespace recto
