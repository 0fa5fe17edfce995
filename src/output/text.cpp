#include "output/text.hpp"

#include <utility>

namespace recto {
namespace {

void append_paragraphs(std::string& text, const std::string& paragraphs) {
  if (!text.empty() && !paragraphs.empty()) text += '\n';
  text += paragraphs;
}

class TextWriter : public Writer {
 public:
  explicit TextWriter(std::string separator) : separator_(std::move(separator)) {}

  void add(const Page& page, const PageSource& /*source*/, std::string& out) override {
    if (std::exchange(started_, true)) out += separator_;
    out += page_text(page);
  }

 private:
  std::string separator_;
  bool started_ = false;
};

}  // namespace

std::string line_text(const Line& line) {
  std::string text;
  for (const Word& word : line.words) {
    if (word.space_before && !text.empty()) text += ' ';
    text += word.text;
  }
  return text;
}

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

std::unique_ptr<Writer> make_text_writer(const WriterOptions& options) {
  return std::make_unique<TextWriter>(options.page_separator);
}

}  // namespace recto
