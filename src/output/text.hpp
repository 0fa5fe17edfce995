// Plain text: a line feed after each line, and an empty line between paragraphs.
#pragma once

#include <string>

#include "output/writer.hpp"

namespace recto {

// The line's words, with no line feed.
std::string line_text(const Line& line);
std::string paragraph_text(const Paragraph& paragraph);
std::string block_text(const Block& block);
std::string page_text(const Page& page);

MakeWriter make_text_writer;

}  // namespace recto
