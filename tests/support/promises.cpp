#include "support/promises.hpp"

#include <stdexcept>

#include "base/unicode.hpp"

namespace recto::test {
namespace {

void expect(bool kept, const char* promise, const std::string& text = "") {
  if (!kept) throw std::logic_error(promise + (" (" + text + ")"));
}

bool lies_in(const Box& box, const Box& parent) { return !box.empty() && parent.contains(box); }

void check_word(const Word& word, const Line& line, const Block& block) {
  const std::string& text = word.text;
  expect(!text.empty() && is_utf8(text), "a word is UTF-8", text);
  expect(lies_in(word.box, line.box), "a word lies in its line", text);
  expect(word.confidence >= 0 && word.confidence <= full_confidence, "confidence is 0 to 100",
         text);
  std::string spelled;
  for (const Character& character : word.characters) {
    expect(lies_in(character.box, word.box), "a character lies in its word", text);
    spelled += character.text;
  }
  expect(spelled == text, "a word is its characters", text);
  expect((word.cell >= 0) == (block.kind == BlockKind::table), "only tables have cells", text);
  expect(word.cell < 0 || block.cells.at(word.cell).box.contains(word.box),
         "a word lies in its cell", text);
}

void check_block(const Block& block) {
  const bool has_text = block.kind == BlockKind::text || block.kind == BlockKind::table;
  expect(block.paragraphs.empty() != has_text, "only text and tables have paragraphs");
  for (const Cell& cell : block.cells) {
    expect(lies_in(cell.box, block.box), "a cell lies in its table");
    expect(cell.row + cell.row_span <= block.rows && cell.column_span >= 1 &&
               cell.column + cell.column_span <= block.columns,
           "a cell lies in its table's grid");
  }
  for (const Paragraph& paragraph : block.paragraphs) {
    expect(lies_in(paragraph.box, block.box), "a paragraph lies in its block");
    expect(!paragraph.lines.empty(), "a paragraph has lines");
    for (const Line& line : paragraph.lines) {
      expect(lies_in(line.box, paragraph.box), "a line lies in its paragraph");
      expect(!line.words.empty() && !line.words.front().space_before, "a line starts with a word");
      for (const Word& word : line.words) check_word(word, line, block);
    }
  }
}

}  // namespace

std::string broken_promise(const Page& page) {
  try {
    for (const Block& block : page.blocks) {
      expect(lies_in(block.box, {0, 0, page.size.x, page.size.y}), "a block lies in its page");
      check_block(block);
    }
  } catch (const std::logic_error& broken) {
    return broken.what();
  }
  return "";
}

}  // namespace recto::test
