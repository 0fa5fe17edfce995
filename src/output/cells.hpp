// The words of a table, cell by cell instead of line by line.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "page/page.hpp"

namespace recto {

// The part of a line that lies in one cell.
struct CellLine {
  const Line* line;
  std::span<const Word> words;
};

// One list for each of Block::cells, and a last one for any words that lie in none.
std::vector<std::vector<CellLine>> lines_by_cell(const Block& table);

// Its lines, with `separator` between them.
std::string cell_text(std::span<const CellLine> lines, char separator);

}  // namespace recto
