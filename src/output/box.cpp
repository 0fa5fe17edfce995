// Tesseract's box files, which its training tools and pytesseract read.
#include <algorithm>
#include <vector>

#include "output/escape.hpp"
#include "output/formats.hpp"
#include "output/lines.hpp"

namespace recto {
namespace {

enum class Kind : uint8_t {
  characters,  // A row for each.
  lstm,        // The same with spaces and line ends, all in their line's box.
  wordstr,     // A row for each line.
};

// The row that marks the end of a line reaches this far past it.
constexpr int line_end_pixels = 5;

struct Symbol {
  const Character* character;
  int phrase;  // Counts the spaces before it in reading order.
};

// Box files list even right-to-left text from the left.
std::vector<Symbol> printed_order(const Line& line) {
  std::vector<Symbol> symbols;
  int phrase = 0;
  bool backward = false;
  for (const Word& word : line.words) {
    phrase += word.space_before ? 1 : 0;
    backward = backward || word.direction == Direction::right_to_left;
    for (const Character& character : word.characters) symbols.push_back({&character, phrase});
  }
  if (!backward) return symbols;
  // Marks may share the box of their letter. Starting from the reverse keeps those in order too.
  std::ranges::reverse(symbols);
  std::ranges::stable_sort(symbols, {}, [&](const Symbol& symbol) {
    const Point centre = symbol.character->box.centre();
    return int64_t{centre.x} * (line.baseline_end.x - line.baseline_start.x) +
           int64_t{centre.y} * (line.baseline_end.y - line.baseline_start.y);
  });
  return symbols;
}

class BoxWriter : public Writer {
 public:
  explicit BoxWriter(Kind kind) : kind_(kind) {}

  void add(const Page& page, const PageSource& source, std::string& out) override {
    height_ = page.size.y;
    number_ = source.number;
    for_each_line(page, [&](const Line& line, const Paragraph& /*paragraph*/) { add(line, out); });
  }

 private:
  // y counts from the bottom.
  [[nodiscard]] std::string place(const Box& box) const {
    std::string text;
    for (const int field :
         {box.left, height_ - box.bottom, box.right, height_ - box.top, number_}) {
      text += ' ' + std::to_string(field);
    }
    return text;
  }

  void add(const Line& line, std::string& out) const {
    Box end = line.box;
    end.right += line_end_pixels;
    if (kind_ == Kind::wordstr) {
      end.left = line.box.right + 1;
      out += "WordStr" + place(line.box) + " #";
    }
    const std::vector<Symbol> symbols = printed_order(line);
    for (size_t i = 0; i < symbols.size(); ++i) {
      const Character& character = *symbols[i].character;
      const bool last = i + 1 == symbols.size();
      const bool ends_word = last || symbols[i + 1].phrase != symbols[i].phrase;
      out += on_one_line(character.text);
      if (kind_ == Kind::wordstr) {
        out += last ? " \n" : ends_word ? " " : "";
      } else if (kind_ == Kind::lstm) {
        out += place(end) + '\n';
        if (ends_word && !last) out += ' ' + place(end) + '\n';
      } else {
        out += place(character.box) + '\n';
      }
    }
    if (kind_ != Kind::characters) out += '\t' + place(end) + '\n';
  }

  Kind kind_;
  int height_ = 0;
  int number_ = 0;
};

}  // namespace

std::unique_ptr<Writer> make_box_writer(const WriterOptions& /*options*/) {
  return std::make_unique<BoxWriter>(Kind::characters);
}

std::unique_ptr<Writer> make_lstm_box_writer(const WriterOptions& /*options*/) {
  return std::make_unique<BoxWriter>(Kind::lstm);
}

std::unique_ptr<Writer> make_wordstr_box_writer(const WriterOptions& /*options*/) {
  return std::make_unique<BoxWriter>(Kind::wordstr);
}

}  // namespace recto
