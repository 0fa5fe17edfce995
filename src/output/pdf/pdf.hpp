// Searchable PDF. An image becomes a page with invisible text, and a PDF gains that text.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_pdf_writer;
// The text alone, to be laid over pages that another program has.
MakeWriter make_text_only_pdf_writer;

}  // namespace recto
