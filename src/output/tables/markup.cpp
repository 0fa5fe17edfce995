#include "output/tables/markup.hpp"

#include <span>

#include "output/escape.hpp"

namespace recto {
namespace {

using Row = std::span<const TableCell>;

void add_pipe_row(Row row, std::string& out) {
  for (const TableCell& cell : row)
    out += cell.text.empty() ? "| " : "| " + markdown_inline(cell.text) + ' ';
  out += "|\n";
}

void add_html_row(Row row, const std::string& tag, std::string& out) {
  out += "<tr>";
  for (const TableCell& cell : row) {
    if (cell.is_covered()) continue;
    out += '<' + tag;
    if (cell.row_span > 1) out += " rowspan=\"" + std::to_string(cell.row_span) + '"';
    if (cell.column_span > 1) out += " colspan=\"" + std::to_string(cell.column_span) + '"';
    out += '>' + xml_escaped(cell.text) + "</" + tag + '>';
  }
  out += "</tr>\n";
}

}  // namespace

TableMarkup::TableMarkup(const Table& first, Syntax syntax, std::string& out)
    : html_(syntax == Syntax::html || first.has_spans()) {
  std::span body(first.rows);
  if (html_) {
    out += "<table>\n";
    if (first.header_rows > 0) {
      out += "<thead>\n";
      for (const Row row : body.first(first.header_rows)) add_html_row(row, "th", out);
      out += "</thead>\n";
    }
    out += "<tbody>\n";
    for (const Row row : body.subspan(first.header_rows)) add_html_row(row, "td", out);
    return;
  }
  // GitHub's tables have exactly one row of header, so it is empty if the table has none.
  const std::vector<TableCell> blank(first.columns);
  const bool has_header = first.header_rows > 0;
  add_pipe_row(has_header ? body[0] : blank, out);
  for (size_t i = 0; i < first.columns; ++i) out += "| --- ";
  out += "|\n";
  for (const Row row : body.subspan(has_header ? 1 : 0)) add_pipe_row(row, out);
}

void TableMarkup::add(const Table& part, std::string& out) const {
  for (const Row row : part.rows) html_ ? add_html_row(row, "td", out) : add_pipe_row(row, out);
}

void TableMarkup::end(std::string& out) const {
  if (html_) out += "</tbody>\n</table>\n";
}

}  // namespace recto
