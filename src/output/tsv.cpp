// Tesseract's table: twelve fields for each page, block, paragraph, line and word, parents first.
#include <array>

#include "output/formats.hpp"

namespace recto {
namespace {

enum Level : uint8_t { page_level, block_level, paragraph_level, line_level, word_level, levels };

// Numbers each element within its parent, from 1.
class Rows {
 public:
  Rows(int page_number, std::string& out) : numbers_{page_number}, out_(out) {}

  void skip(Level level) {
    ++numbers_[level];
    std::fill(numbers_.begin() + level + 1, numbers_.end(), 0);
  }

  void add(Level level, const Box& box) {
    start(level, box);
    out_ += "-1\t\n";
  }

  void add(const Word& word) {
    start(word_level, word.box);
    out_ += std::to_string(word.confidence / 1000) + '.';
    out_ += std::to_string(1000 + word.confidence % 1000).substr(1) + "000\t";
    // The format has no quoting, so nothing in a word may look like the end of a field.
    for (const char c : word.text) out_ += uint8_t(c) < ' ' ? ' ' : c;
    out_ += '\n';
  }

 private:
  void start(Level level, const Box& box) {
    skip(level);
    field(level + 1);
    for (const int number : numbers_) field(number);
    for (const int pixels : {box.left, box.top, box.width(), box.height()}) field(pixels);
  }

  void field(int number) {
    out_ += std::to_string(number);
    out_ += '\t';
  }

  std::array<int, levels> numbers_;
  std::string& out_;
};

class TsvWriter : public Writer {
 public:
  void begin(std::string& out) override {
    out +=
        "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\t"
        "left\ttop\twidth\theight\tconf\ttext\n";
  }

  void add(const Page& page, const PageSource& source, std::string& out) override {
    Rows rows(source.number, out);
    rows.add(page_level, {0, 0, page.size.x, page.size.y});
    for (const Block& block : page.blocks) {
      // Pictures and rules have no row but keep their number, so that it agrees with hOCR's.
      if (block.paragraphs.empty()) {
        rows.skip(block_level);
        continue;
      }
      rows.add(block_level, block.box);
      for (const Paragraph& paragraph : block.paragraphs) {
        rows.add(paragraph_level, paragraph.box);
        for (const Line& line : paragraph.lines) {
          rows.add(line_level, line.box);
          for (const Word& word : line.words) rows.add(word);
        }
      }
    }
  }
};

}  // namespace

std::unique_ptr<Writer> make_tsv_writer(const WriterOptions& /*options*/) {
  return std::make_unique<TsvWriter>();
}

}  // namespace recto
