// A table as a grid of texts, and the joining of one that runs over several pages.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "page/page.hpp"

namespace recto {

struct TableCell {
  std::string text;  // On one line.
  int row_span = 1;  // Both are 0 at a place that another cell covers.
  int column_span = 1;

  [[nodiscard]] bool is_covered() const { return row_span == 0; }
};

struct Table {
  size_t block = 0;  // Index into Page::blocks.
  size_t columns = 0;
  size_t header_rows = 0;
  std::vector<std::vector<TableCell>> rows;

  // It is the rest of the last table of the page before. It then has that table's columns, and
  // lacks any header that was repeated.
  bool continued = false;
  std::vector<size_t> column_map;  // For each of the block's columns, its place here.

  [[nodiscard]] bool has_spans() const;
};

inline bool has_cells(const Block& block) {
  return block.kind == BlockKind::table && !block.cells.empty();
}

Table table_of(const Block& block);

// For the formats that hold nothing else.
constexpr const char* no_table_warning =
    "no table was found, and this format holds only tables; use another for the text";

// Is given the pages of a document in order.
class TableJoiner {
 public:
  // In reading order. Only the first may be `continued`.
  std::vector<Table> tables_of(const Page& page);

 private:
  struct OpenTable {
    std::vector<std::vector<TableCell>> header;
    std::vector<Box> columns;             // In thousandths of the page's width.
    std::vector<std::string> page_lines;  // Those outside tables, as their letters alone.
    bool ends_page = false;
  };

  [[nodiscard]] bool join(const Page& page, Table& table) const;

  std::optional<OpenTable> open_;
};

}  // namespace recto
