#include "output/text.hpp"

#include <utility>

#include "output/formats.hpp"

namespace recto {
namespace {

void append_paragraphs(std::string& text, const std::string& paragraphs) {
  if (!text.empty() && !paragraphs.empty()) text += '\n';
  text += paragraphs;
}

class TextWriter : public Writer {
 public:
  TextWriter(PageText* text_of, std::string separator)
      : text_of_(text_of), separator_(std::move(separator)) {}

  void add(const Page& page, const PageSource& /*source*/, std::string& out) override {
    if (std::exchange(started_, true)) out += separator_;
    out += text_of_(page);
  }

 private:
  PageText* text_of_;
  std::string separator_;
  bool started_ = false;
};

}  // namespace

std::string words_text(std::span<const Word> words) {
  std::string text;
  for (const Word& word : words) {
    if (word.space_before && !text.empty()) text += ' ';
    text += word.text;
  }
  return text;
}

std::string line_text(const Line& line) { return words_text(line.words); }

std::string paragraph_text(const Paragraph& paragraph) {
  std::string text;
  for (const Line& line : paragraph.lines) text += line_text(line) + '\n';
  return text;
}

std::string block_text(const Block& block) {
  std::string text;
  for (const Paragraph& paragraph : block.paragraphs) {
    append_paragraphs(text, paragraph_text(paragraph));
  }
  return text;
}

std::string page_text(const Page& page) {
  std::string text;
  for (const Block& block : page.blocks) append_paragraphs(text, block_text(block));
  return text;
}

std::unique_ptr<Writer> make_plain_writer(PageText* text_of, const WriterOptions& options) {
  return std::make_unique<TextWriter>(text_of, options.page_separator);
}

std::unique_ptr<Writer> make_text_writer(const WriterOptions& options) {
  return make_plain_writer(page_text, options);
}

}  // namespace recto
