// Paragraphs and tables, in CommonMark with GitHub's tables.
#include <utility>
#include <vector>

#include "output/cells.hpp"
#include "output/escape.hpp"
#include "output/formats.hpp"
#include "output/text.hpp"

namespace recto {
namespace {

class MarkdownWriter : public Writer {
 public:
  void add(const Page& page, const PageSource& /*source*/, std::string& out) override {
    // Dashes at the top of a file would open a YAML header.
    if (std::exchange(has_page_, true)) start_block(out) += "***\n";
    for (const Block& block : page.blocks) {
      if (block.kind == BlockKind::table && !block.cells.empty()) {
        add_table(block, out);
        continue;
      }
      for (const Paragraph& paragraph : block.paragraphs) {
        start_block(out);
        for (const Line& line : paragraph.lines) out += markdown_line(line_text(line)) + '\n';
      }
    }
  }

 private:
  std::string& start_block(std::string& out) {
    if (std::exchange(has_block_, true)) out += '\n';
    return out;
  }

  // Markdown has no spans, so a cell's text goes in the first of its places. The first row serves
  // as the header, which a table must have.
  void add_table(const Block& table, std::string& out) {
    const auto lines = lines_by_cell(table);
    std::vector grid(size_t(table.rows), std::vector<std::string>(size_t(table.columns)));
    for (size_t i = 0; i < table.cells.size(); ++i) {
      std::string& place = grid.at(size_t(table.cells[i].row)).at(size_t(table.cells[i].column));
      place += markdown_inline(cell_text(lines[i], ' ')) + ' ';
    }
    grid.insert(grid.begin() + 1, std::vector<std::string>(size_t(table.columns), "--- "));
    start_block(out);
    for (const std::vector<std::string>& row : grid) {
      for (const std::string& text : row) out += "| " + text;
      out += "|\n";
    }
    if (!lines.back().empty())
      start_block(out) += markdown_line(cell_text(lines.back(), ' ')) + '\n';
  }

  bool has_page_ = false;
  bool has_block_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_markdown_writer(const WriterOptions& /*options*/) {
  return std::make_unique<MarkdownWriter>();
}

}  // namespace recto
