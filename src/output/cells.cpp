#include "output/cells.hpp"

#include <algorithm>

#include "output/text.hpp"

namespace recto {

std::vector<std::vector<CellLine>> lines_by_cell(const Block& table) {
  std::vector<std::vector<CellLine>> cells(table.cells.size() + 1);
  for (const Paragraph& paragraph : table.paragraphs) {
    for (const Line& line : paragraph.lines) {
      for (auto first = line.words.begin(); first != line.words.end();) {
        const int cell = first->cell;
        const auto end = std::find_if(first, line.words.end(),
                                      [cell](const Word& word) { return word.cell != cell; });
        (cell < 0 ? cells.back() : cells.at(size_t(cell))).push_back({&line, {first, end}});
        first = end;
      }
    }
  }
  return cells;
}

std::string cell_text(std::span<const CellLine> lines, char separator) {
  std::string text;
  for (const CellLine& line : lines) {
    if (!text.empty()) text += separator;
    text += words_text(line.words);
  }
  return text;
}

}  // namespace recto
