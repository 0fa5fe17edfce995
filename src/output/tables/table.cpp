#include "output/tables/table.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "base/unicode.hpp"
#include "output/cells.hpp"
#include "output/escape.hpp"
#include "output/text.hpp"

namespace recto {
namespace {

// Room for "Continued overleaf", a note, or the number of an account.
constexpr int lines_between_parts = 2;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// In capitals, without ASCII's spaces and punctuation, which readings differ in.
std::string letters_of(std::string_view text, bool with_digits) {
  std::string letters = upper_case(text);
  std::erase_if(letters, [&](char c) {
    return is_digit(c) ? !with_digits : (c & 0x80) == 0 && (c < 'A' || c > 'Z');
  });
  return letters;
}

std::string digits_of(std::string text) {
  std::erase_if(text, [](char c) { return !is_digit(c); });
  return text;
}

// A quarter of the cells may be misread, but other digits mean another year or another account.
bool repeats(std::span<const TableCell> header, std::span<const TableCell> row) {
  size_t same = 0;
  size_t filled = 0;
  for (size_t i = 0; i < row.size(); ++i) {
    if (digits_of(header[i].text) != digits_of(row[i].text)) return false;
    if (header[i].row_span != row[i].row_span) return false;
    if (header[i].text.empty() && row[i].text.empty()) continue;
    ++filled;
    const std::string a = letters_of(header[i].text, true);
    const std::string b = letters_of(row[i].text, true);
    const auto start = size_t(std::ranges::mismatch(a, b).in1 - a.begin());
    const auto end =
        size_t(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
    if (start + end + 2 < std::max(a.size(), b.size())) return false;
    same += a == b ? 1 : 0;
  }
  return same * 4 >= filled * 3;
}

Box level_page(const Page& page) { return page.upright(Box{0, 0, page.size.x, page.size.y}); }

// In thousandths of the page's width. Empty for a column with no cell of its own.
std::vector<Box> column_extents(const Page& page, const Table& table) {
  const Box whole = level_page(page);
  const auto place = [&](int x) {
    return int(int64_t{x - whole.left} * 1000 / std::max(whole.width(), 1));
  };
  std::vector<Box> extents(table.columns);
  for (const Cell& cell : page.blocks[table.block].cells) {
    if (cell.column_span > 1) continue;
    const Box box = page.upright(cell.box);
    Box& extent = extents[table.column_map[size_t(cell.column)]];
    extent = united(extent, {place(box.left), 0, place(box.right) + 1, 1});
  }
  return extents;
}

// For each of `below`, the only one of `above` that it lies under. A page may lack the cells of a
// column, such as credits.
std::optional<std::vector<size_t>> columns_under(std::span<const Box> above,
                                                 std::span<const Box> below, int shift) {
  std::vector<size_t> map;
  for (const Box& column : below) {
    const Box moved{column.left + shift, 0, column.right + shift, 1};
    const auto overlap = [&](const Box& box) { return x_overlap(box, moved); };
    const auto best = std::ranges::max_element(above, {}, overlap);
    const auto index = size_t(best - above.begin());
    const auto count = std::ranges::count_if(above, [&](const Box& b) { return overlap(b) > 0; });
    if (count != 1 || (!map.empty() && index <= map.back())) return {};
    map.push_back(index);
  }
  return map;
}

void spread_columns(Table& table, std::vector<size_t> map, size_t columns) {
  for (std::vector<TableCell>& row : table.rows) {
    std::vector<TableCell> wide(columns);
    for (size_t i = 0; i < row.size(); ++i) wide[map[i]] = std::move(row[i]);
    row = std::move(wide);
  }
  table.columns = columns;
  table.column_map = std::move(map);
}

struct TextBetween {
  int lines = 0;
  bool has_heading = false;  // Or a caption: either starts another table.
};

// Without running heads, and without lines that start as one of `known` does, such as a letterhead
// or "Transactions (continued)".
TextBetween text_of(std::span<const Block> blocks, std::span<const std::string> known) {
  TextBetween text;
  for (const Block& block : blocks) {
    for (const Paragraph& paragraph : block.paragraphs) {
      if (is_furniture(paragraph.role) || paragraph.role == Role::footnote) continue;
      for (const Line& line : paragraph.lines) {
        const std::string letters = letters_of(line_text(line), false);
        const auto starts_it = [&](const std::string& other) {
          return other == letters || (other.size() >= 8 && letters.starts_with(other));
        };
        if (letters.find("CONTINU") != std::string::npos || std::ranges::any_of(known, starts_it))
          continue;
        ++text.lines;
        text.has_heading |= paragraph.role == Role::title || paragraph.role == Role::heading ||
                            paragraph.role == Role::caption;
      }
    }
  }
  return text;
}

std::vector<std::string> lines_outside_tables(const Page& page) {
  std::vector<std::string> lines;
  for (const Block& block : page.blocks) {
    if (has_cells(block)) continue;
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) lines.push_back(letters_of(line_text(line), false));
    }
  }
  return lines;
}

}  // namespace

bool Table::has_spans() const {
  return std::ranges::any_of(rows, [](const std::vector<TableCell>& row) {
    return std::ranges::any_of(row, &TableCell::is_covered);
  });
}

Table table_of(const Block& block) {
  Table table;
  table.columns = size_t(block.columns);
  table.header_rows = size_t(block.header_rows);
  table.rows.assign(size_t(block.rows), std::vector<TableCell>(table.columns));
  table.column_map.resize(table.columns);
  std::iota(table.column_map.begin(), table.column_map.end(), 0);
  const auto lines = lines_by_cell(block);
  for (size_t i = 0; i < block.cells.size(); ++i) {
    const Cell& cell = block.cells[i];
    for (int row = cell.row; row < cell.row + cell.row_span; ++row) {
      for (int column = cell.column; column < cell.column + cell.column_span; ++column)
        table.rows.at(size_t(row)).at(size_t(column)) = {"", 0, 0};
    }
    table.rows[size_t(cell.row)][size_t(cell.column)] = {on_one_line(cell_text(lines[i], ' ')),
                                                         cell.row_span, cell.column_span};
  }
  return table;
}

bool TableJoiner::join(const Page& page, Table& table) const {
  const TextBetween before = text_of(std::span(page.blocks).first(table.block), open_->page_lines);
  if (before.has_heading) return false;
  const auto& header = open_->header;
  const size_t columns = open_->columns.size();
  if (!header.empty() && table.columns == columns && table.rows.size() >= header.size() &&
      std::equal(header.begin(), header.end(), table.rows.begin(), repeats)) {
    if (before.lines > 4 * lines_between_parts) return false;
    table.rows.erase(table.rows.begin(), table.rows.begin() + ptrdiff_t(header.size()));
    return true;
  }

  // Without the same header, only the layout shows it.
  if (table.header_rows > 0 || !open_->ends_page || before.lines > lines_between_parts)
    return false;
  const std::vector<Box> extents = column_extents(page, table);
  auto map = columns_under(open_->columns, extents, 0);
  // The margins of facing pages differ.
  if (!map) map = columns_under(open_->columns, extents, open_->columns[0].left - extents[0].left);
  if (!map || (map->size() < columns && table.has_spans())) return false;
  spread_columns(table, std::move(*map), columns);
  return true;
}

std::vector<Table> TableJoiner::tables_of(const Page& page) {
  std::vector<Table> tables;
  for (size_t i = 0; i < page.blocks.size(); ++i) {
    if (has_cells(page.blocks[i])) tables.emplace_back(table_of(page.blocks[i])).block = i;
  }
  if (open_ && !tables.empty() && join(page, tables[0])) {
    tables[0].continued = true;
    tables[0].header_rows = 0;
  }
  if (tables.empty()) {
    open_.reset();
    return tables;
  }

  const Table& last = tables.back();
  const TextBetween after = text_of(std::span(page.blocks).subspan(last.block + 1), {});
  if (!last.continued) {
    open_ = OpenTable{{last.rows.begin(), last.rows.begin() + ptrdiff_t(last.header_rows)},
                      column_extents(page, last),
                      {}};
  }
  open_->page_lines = lines_outside_tables(page);
  open_->ends_page = after.lines <= lines_between_parts;
  // A table that would have had room to go on has ended.
  if (after.has_heading ||
      page.upright(page.blocks[last.block].box).bottom < level_page(page).centre().y)
    open_.reset();
  return tables;
}

}  // namespace recto
