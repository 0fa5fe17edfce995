// Plain text: a line feed after each line, and an empty line between paragraphs.
#pragma once

#include <span>
#include <string>

#include "output/writer.hpp"

namespace recto {

std::string words_text(std::span<const Word> words);
// The line's words, with no line feed.
std::string line_text(const Line& line);
std::string paragraph_text(const Paragraph& paragraph);
std::string block_text(const Block& block);
std::string page_text(const Page& page);

// Writes the text that a function gives for each page, with the separator between pages.
using PageText = std::string(const Page& page);
std::unique_ptr<Writer> make_plain_writer(PageText* text_of, const WriterOptions& options);

}  // namespace recto
