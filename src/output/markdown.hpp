// Paragraphs and tables, in CommonMark with GitHub's tables.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_markdown_writer;

}  // namespace recto
