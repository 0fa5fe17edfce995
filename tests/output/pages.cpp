#include "output/pages.hpp"

#include "base/unicode.hpp"
#include "output/formats.hpp"

namespace recto::test {

Line line_at(Point corner, std::string_view text, int first_cell) {
  Line line;
  bool after_space = true;
  int cell = first_cell;
  for (int x = corner.x; !text.empty(); x += 10) {
    const char32_t point = take_code_point(text);
    cell += point == U'\t' ? 1 : 0;
    if (point == U' ' || point == U'\t') {
      after_space = true;
      continue;
    }
    if (after_space) line.words.emplace_back().space_before = !line.box.empty();
    after_space = false;
    Word& word = line.words.back();
    Character& character = word.characters.emplace_back();
    append_utf8(character.text, point);
    character.box = {x, corner.y, x + 10, corner.y + 20};
    character.confidence = 99'500;
    word.text += character.text;
    word.box = united(word.box, character.box);
    word.quad = corners(word.box);
    word.confidence = 96'250;
    word.cell = cell;
    line.box = united(line.box, word.box);
  }
  line.quad = corners(line.box);
  line.baseline_start = {line.box.left, corner.y + 15};
  line.baseline_end = {line.box.right, corner.y + 15};
  line.x_height = 10;
  line.ascent = 15;
  line.descent = 5;
  return line;
}

Block text_block(std::vector<Line> lines, Direction direction) {
  Block block;
  for (const Line& line : lines) block.box = united(block.box, line.box);
  Paragraph& paragraph = block.paragraphs.emplace_back();
  paragraph.box = block.box;
  paragraph.direction = direction;
  paragraph.lines = std::move(lines);
  return block;
}

Page page_with(std::vector<Block> blocks) {
  Page page;
  page.size = {420, 130};
  page.resolution = {300, 300};
  page.languages = {"eng", "heb"};
  page.blocks = std::move(blocks);
  return page;
}

std::string written(std::string_view format, const std::vector<Page>& pages,
                    const WriterOptions& options, std::string_view name) {
  const std::unique_ptr<Writer> writer = find_format(format).make(options);
  std::string whole;
  std::string part;
  const auto drain = [&] {
    whole += part;
    part.clear();
  };
  writer->begin(part);
  PageSource source;
  source.name = name;
  for (const Page& page : pages) {
    drain();
    writer->add(page, source, part);
    ++source.number;
  }
  drain();
  writer->end(part);
  return whole + part;
}

}  // namespace recto::test
