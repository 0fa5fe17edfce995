// PAGE XML of 2019, the format of transcription tools.
#include <array>
#include <span>
#include <vector>

#include "config.h"
#include "output/cells.hpp"
#include "output/escape.hpp"
#include "output/formats.hpp"
#include "output/outline.hpp"
#include "output/text.hpp"
#include "output/timestamp.hpp"
#include "output/xml.hpp"

namespace recto {
namespace {

const char* name_of(Direction direction) {
  return std::array{"left-to-right", "right-to-left", "top-to-bottom"}[size_t(direction)];
}

// The mean over the words.
int64_t confidence_of(std::span<const CellLine> lines) {
  int64_t sum = 0;
  int64_t count = 0;
  for (const CellLine& line : lines) {
    for (const Word& word : line.words) sum += word.confidence;
    count += int64_t(line.words.size());
  }
  return sum / std::max<int64_t>(count, 1);
}

bool is_whole(const CellLine& part) { return part.words.size() == part.line->words.size(); }

// A paragraph is a text region, and so is each cell inside a table region. Validators require each
// element to lie inside its parent, so every outline is made to enclose those of its children.
class PageElement {
 public:
  PageElement(const Page& page, const PageSource& source, bool glyphs, XmlWriter& xml)
      : page_(page), source_(source), glyphs_(glyphs), xml_(xml) {}

  void write() {
    Attributes attributes("imageFilename", source_.name);
    attributes.add("imageWidth", page_.size.x).add("imageHeight", page_.size.y);
    // The clockwise turn that levels the page, above -180 degrees and up to 180.
    const int turn = page_.quarter_turns * 90'000 - page_.skew_millidegrees;
    if (turn != 0) {
      attributes.add("orientation", decimal(turn > 180'000 ? turn - 360'000 : turn, 3));
    }
    xml_.open("Page", attributes);
    write_reading_order();
    int region = 0;
    for (const Block& block : page_.blocks) {
      if (block.kind == BlockKind::text) {
        for (const Paragraph& paragraph : block.paragraphs) write(paragraph, region_id(region++));
      } else {
        write(block, region_id(region++));
      }
    }
    xml_.close();
  }

 private:
  static std::string region_id(int region) { return 'r' + std::to_string(region); }

  [[nodiscard]] Outline outline_of(const Box& box) const {
    return Outline(page_.size).add(corners(box));
  }

  [[nodiscard]] Outline outline_of(const Word& word) const {
    Outline outline = Outline(page_.size).add(word.quad);
    if (!glyphs_) return outline;
    for (const Character& glyph : word.characters) outline.add(outline_of(glyph.box).polygon());
    return outline;
  }

  [[nodiscard]] Outline outline_of(const CellLine& part) const {
    const Line& line = *part.line;
    Outline outline(page_.size);
    if (is_whole(part))
      outline.add(line.quad).add(std::array{line.baseline_start, line.baseline_end});
    for (const Word& word : part.words) outline.add(outline_of(word).polygon());
    return outline;
  }

  // Regions are upright boxes.
  [[nodiscard]] Box enclosing(Box box, std::span<const CellLine> lines) const {
    for (const CellLine& line : lines) box = united(box, outline_of(line).box());
    return box;
  }

  void write_reading_order() {
    std::vector<int> order;
    int region = 0;
    for (const Block& block : page_.blocks) {
      const size_t regions = block.kind == BlockKind::text ? block.paragraphs.size() : 1;
      for (size_t i = 0; i < regions; ++i, ++region) {
        if (!block.paragraphs.empty()) order.push_back(region);
      }
    }
    if (order.empty()) return;  // The schema allows no empty group.
    xml_.open("ReadingOrder");
    xml_.open("OrderedGroup", {"id", "ro0"});
    for (size_t i = 0; i < order.size(); ++i) {
      xml_.empty("RegionRefIndexed",
                 Attributes("index", int(i)).add("regionRef", region_id(order[i])));
    }
    xml_.close();
    xml_.close();
  }

  void write_points(std::string_view element, std::span<const Point> points) {
    std::string text;
    for (const Point point : points) {
      if (!text.empty()) text += ' ';
      text += std::to_string(point.x) + ',' + std::to_string(point.y);
    }
    xml_.empty(element, {"points", text});
  }

  template <typename Element>
  void write_coords(const Element& element) {
    write_points("Coords", outline_of(element).polygon());
  }

  void close_with_text(std::string_view text, int64_t confidence, const TypeStyle& style = {}) {
    xml_.open("TextEquiv", Attributes("index", 1).add("conf", decimal(confidence / 10, 4)));
    xml_.text("Unicode", text);
    xml_.close();
    Attributes type;
    if (style.bold) type.add("bold", "true");
    if (style.italic) type.add("italic", "true");
    if (style.fixed_width) type.add("monospace", "true");
    if (style != TypeStyle{}) xml_.empty("TextStyle", type);
    xml_.close();
  }

  void write(const Paragraph& paragraph, const std::string& id) {
    Attributes attributes("id", id);
    constexpr std::array types{"paragraph", "heading",  "heading", "paragraph", "other",
                               "caption",   "footnote", "header",  "footer",    "page-number"};
    attributes.add("type", types[size_t(paragraph.role)])
        .add("readingDirection", name_of(paragraph.direction));
    if (paragraph.continued) attributes.add("continuation", "true");
    xml_.open("TextRegion", attributes);
    std::vector<CellLine> lines;
    for (const Line& line : paragraph.lines) lines.push_back({&line, line.words});
    write_coords(enclosing(paragraph.box, lines));
    close_with_lines(lines, id);
  }

  void write(const Block& block, const std::string& id) {
    if (block.kind == BlockKind::table) {
      xml_.open("TableRegion",
                Attributes("id", id).add("rows", block.rows).add("columns", block.columns));
    } else {
      xml_.open(block.kind == BlockKind::rule ? "SeparatorRegion" : "ImageRegion", {"id", id});
    }
    const auto cells = lines_by_cell(block);
    std::vector<Box> boxes;
    Box whole = block.box;
    for (size_t i = 0; i < cells.size(); ++i) {
      boxes.push_back(enclosing(i < block.cells.size() ? block.cells[i].box : Box{}, cells[i]));
      whole = united(whole, boxes.back());
    }
    write_coords(whole);
    for (size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty()) continue;
      const std::string cell_id = id + 'c' + std::to_string(i);
      xml_.open("TextRegion", {"id", cell_id});
      write_coords(boxes[i]);
      if (i < block.cells.size())
        write_role(block.cells[i], block.cells[i].row < block.header_rows);
      close_with_lines(cells[i], cell_id);
    }
    xml_.close();
  }

  void write_role(const Cell& cell, bool header) {
    xml_.open("Roles");
    xml_.empty("TableCellRole", Attributes("rowIndex", cell.row)
                                    .add("columnIndex", cell.column)
                                    .add("rowSpan", cell.row_span)
                                    .add("colSpan", cell.column_span)
                                    .add("header", header ? "true" : "false"));
    xml_.close();
  }

  void close_with_lines(std::span<const CellLine> lines, const std::string& region) {
    for (size_t i = 0; i < lines.size(); ++i) {
      const auto [line, words] = lines[i];
      const std::string id = region + 'l' + std::to_string(i);
      xml_.open("TextLine", {"id", id});
      write_coords(lines[i]);
      if (is_whole(lines[i])) {
        write_points("Baseline", std::array{on_page(line->baseline_start, page_.size),
                                            on_page(line->baseline_end, page_.size)});
      }
      for (size_t w = 0; w < words.size(); ++w) write(words[w], id + 'w' + std::to_string(w));
      close_with_text(words_text(words), confidence_of(lines.subspan(i, 1)));
    }
    close_with_text(cell_text(lines, '\n'), confidence_of(lines));
  }

  void write(const Word& word, const std::string& id) {
    xml_.open("Word", Attributes("id", id).add("readingDirection", name_of(word.direction)));
    write_coords(word);
    for (size_t i = 0; glyphs_ && i < word.characters.size(); ++i) {
      xml_.open("Glyph", {"id", id + 'g' + std::to_string(i)});
      write_coords(word.characters[i].box);
      close_with_text(word.characters[i].text, word.characters[i].confidence);
    }
    close_with_text(word.text, word.confidence, word.style);
  }

  const Page& page_;
  const PageSource& source_;
  bool glyphs_;
  XmlWriter& xml_;
};

class PageXmlWriter : public Writer {
 public:
  explicit PageXmlWriter(bool glyphs) : glyphs_(glyphs) {}

  void begin(std::string& out) override {
    const std::string name_space =
        "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15";
    xml_.open("PcGts",
              Attributes("xmlns", name_space)
                  .add("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance")
                  .add("xsi:schemaLocation", name_space + ' ' + name_space + "/pagecontent.xsd"));
    const std::string now = timestamp();
    xml_.open("Metadata");
    xml_.text("Creator", "recto " PACKAGE_VERSION);
    xml_.text("Created", now);
    xml_.text("LastChange", now);
    xml_.close();
    xml_.flush(out);
  }

  void add(const Page& page, const PageSource& source, std::string& out) override {
    PageElement(page, source, glyphs_, xml_).write();
    xml_.flush(out);
  }

  void end(std::string& out) override {
    xml_.close_all();
    xml_.flush(out);
  }

 private:
  bool glyphs_;
  XmlWriter xml_;
};

}  // namespace

std::unique_ptr<Writer> make_page_xml_writer(const WriterOptions& options) {
  return std::make_unique<PageXmlWriter>(options.character_boxes);
}

}  // namespace recto
