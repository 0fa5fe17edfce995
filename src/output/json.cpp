// The whole result as JSON. docs/recto.schema.json describes it.
#include <array>
#include <initializer_list>
#include <utility>

#include "config.h"
#include "output/cells.hpp"
#include "output/escape.hpp"
#include "output/flow.hpp"
#include "output/formats.hpp"
#include "output/tables/numbers.hpp"
#include "output/text.hpp"

namespace recto {
namespace {

// Within a version, members and names may be added, but none changes its meaning or goes away.
constexpr int format_version = 1;

// Writes an object's members as they are named.
class Object {
 public:
  explicit Object(std::string& out) : out_(out) { out_ += '{'; }
  void close() { out_ += '}'; }

  Object& raw(const char* name, std::string_view json) {
    out_.append(out_.ends_with('{') ? "\"" : ",\"").append(name).append("\":").append(json);
    return *this;
  }
  Object& text(const char* name, std::string_view value) { return raw(name, json_string(value)); }
  Object& number(const char* name, int value) { return raw(name, std::to_string(value)); }
  Object& flag(const char* name, bool value) { return raw(name, value ? "true" : "false"); }

  // Calls `write(object, item, more...)` for each item.
  template <typename Items, typename Write, typename... More>
  Object& objects(const char* name, const Items& items, Write write, const More&... more) {
    raw(name, "[");
    for (const auto& item : items) {
      if (!out_.ends_with('[')) out_ += ',';
      Object object(out_);
      write(object, item, more...);
      object.close();
    }
    out_ += ']';
    return *this;
  }

 private:
  std::string& out_;
};

template <typename Items, typename Format>
std::string array_of(const Items& items, Format format) {
  std::string json = "[";
  for (const auto& item : items) json.append(json.size() > 1 ? "," : "").append(format(item));
  return json + ']';
}

std::string numbers(std::initializer_list<int> values) {
  return array_of(values, [](int value) { return std::to_string(value); });
}
std::string pair_of(Point point) { return numbers({point.x, point.y}); }
std::string edges(const Box& box) { return numbers({box.left, box.top, box.right, box.bottom}); }

std::string matrix_of(const Transform& t) {
  return array_of(std::array{t.xx, t.xy, t.x0, t.yx, t.yy, t.y0}, [](int64_t value) {
    constexpr int64_t scale = 100'000'000;
    return decimal(value / Transform::one * scale + value % Transform::one * scale / Transform::one,
                   8);
  });
}

const char* name_of(Direction direction) {
  return std::array{"ltr", "rtl", "ttb"}[size_t(direction)];
}
const char* name_of(BlockKind kind) {
  return std::array{"text", "table", "picture", "rule"}[size_t(kind)];
}
const char* name_of(LineEnd end) {
  return std::array{"space", "none", "broken_word", "hard"}[size_t(end)];
}
const char* name_of(WarningKind kind) {
  switch (kind) {
    case WarningKind::unread_text:
      return "unread_text";
    case WarningKind::low_confidence:
      return "low_confidence";
    case WarningKind::damaged_image:
      return "damaged_image";
  }
  return "";
}

void write_character(Object& json, const Character& character) {
  json.text("text", character.text)
      .raw("box", edges(character.box))
      .raw("confidence", decimal(character.confidence, 3));
}

void write_word(Object& json, const Word& word, Detail detail) {
  json.text("text", word.text)
      .raw("box", edges(word.box))
      .raw("quad", array_of(word.quad, pair_of));
  json.raw("confidence", decimal(word.confidence, 3)).number("language", word.language);
  json.text("direction", name_of(word.direction)).flag("space_before", word.space_before);
  if (word.from_pdf) json.flag("from_pdf", true);
  if (word.style.bold) json.flag("bold", true);
  if (word.style.italic) json.flag("italic", true);
  if (word.style.fixed_width) json.flag("fixed_width", true);
  if (word.cell >= 0) json.number("cell", word.cell);
  if (detail == Detail::character) json.objects("characters", word.characters, write_character);
}

void write_line(Object& json, const Line& line, Detail detail) {
  json.text("text", line_text(line))
      .raw("box", edges(line.box))
      .raw("quad", array_of(line.quad, pair_of));
  json.raw("baseline", array_of(std::array{line.baseline_start, line.baseline_end}, pair_of));
  json.number("x_height", line.x_height)
      .number("ascent", line.ascent)
      .number("descent", line.descent);
  if (line.end != LineEnd::space) json.text("end", name_of(line.end));
  if (detail >= Detail::word) json.objects("words", line.words, write_word, detail);
}

void write_paragraph(Object& json, const Paragraph& paragraph, bool has_role, Detail detail) {
  json.raw("box", edges(paragraph.box)).text("direction", name_of(paragraph.direction));
  if (has_role) json.text("role", name_of(paragraph.role)).text("text", flowed_text(paragraph));
  if (paragraph.level > 0) json.number("level", paragraph.level);
  if (!paragraph.marker.empty()) json.text("marker", paragraph.marker);
  if (paragraph.continued) json.flag("continued", true);
  json.objects("lines", paragraph.lines, write_line, detail);
}

void write_table(Object& json, const Block& block, const Table& table, NumberReader& reader) {
  json.number("rows", block.rows).number("columns", block.columns);
  const int repeated_rows = block.rows - int(table.rows.size());
  json.number("header_rows", table.continued ? repeated_rows : block.header_rows);
  if (table.continued) {
    json.flag("continued", true);
    json.raw("column_map", array_of(table.column_map, [](size_t i) { return std::to_string(i); }));
  }
  const auto lines = lines_by_cell(block);
  const auto values = reader.numbers_of(table);
  json.objects("cells", block.cells, [&](Object& object, const Cell& cell) {
    object.text("text", cell_text(lines[size_t(&cell - block.cells.data())], '\n'));
    object.raw("box", edges(cell.box)).number("row", cell.row).number("column", cell.column);
    object.number("row_span", cell.row_span).number("column_span", cell.column_span);
    if (cell.row < repeated_rows) return;
    const std::optional<Number>& value =
        values[size_t(cell.row - repeated_rows)][table.column_map[size_t(cell.column)]];
    if (!value) return;
    object.raw("number", value->plain());
    if (value->percent || !value->currency.empty())
      object.text("unit", value->percent ? "%" : value->currency);
  });
}

void write_rejected_line(Object& json, const RejectedLine& line) {
  json.text("text", line.text).raw("box", edges(bounds(line.quad)));
  json.raw("quad", array_of(line.quad, pair_of)).raw("confidence", decimal(line.confidence, 3));
}

void write_warning(Object& json, const Warning& warning) {
  json.text("kind", name_of(warning.kind))
      .raw("box", edges(warning.box))
      .text("message", warning.message);
}

// Each page has a line of its own.
class JsonWriter : public Writer {
 public:
  explicit JsonWriter(const WriterOptions& options)
      : title_(options.title), detail_(options.detail) {}

  void begin(std::string& out) override {
    Object(out)
        .text("format", "recto")
        .number("version", format_version)
        .text("software", "recto " PACKAGE_VERSION)
        .text("title", title_)
        .raw("pages", "[");
  }

  void add(const Page& read, const PageSource& source, std::string& out) override {
    const Page page = sequence_.next(read, source.number);
    out += std::exchange(started_, true) ? ",\n" : "\n";
    Object json(out);
    json.number("number", source.number + 1).text("image", source.name);
    json.number("width", page.size.x).number("height", page.size.y);
    if (page.resolution.y > 0) json.raw("resolution", pair_of(page.resolution));
    json.number("rotation", page.quarter_turns * 90).flag("mirrored", page.mirrored);
    json.raw("skew", decimal(page.skew_millidegrees, 3)).raw("upright", matrix_of(page.upright));
    if (!page.language.empty()) json.text("language", page.language);
    json.raw("languages", array_of(page.languages, json_string));
    json.objects("warnings", page.warnings, write_warning);
    if (!page.rejected_lines.empty())
      json.objects("rejected_lines", page.rejected_lines, write_rejected_line);
    const std::vector<Table> tables = joiner_.tables_of(page);
    auto table = tables.begin();
    json.objects("blocks", page.blocks, [&](Object& object, const Block& block) {
      object.text("kind", name_of(block.kind)).raw("box", edges(block.box));
      if (has_cells(block)) write_table(object, block, *table++, numbers_);
      const auto link = source.picture_links.find(size_t(&block - page.blocks.data()));
      if (link != source.picture_links.end()) object.text("url", link->second);
      object.objects("paragraphs", block.paragraphs, write_paragraph, block.kind == BlockKind::text,
                     detail_);
    });
    json.close();
  }

  void end(std::string& out) override { out += "\n]}\n"; }

 private:
  std::string title_;
  Detail detail_;
  TableJoiner joiner_;
  NumberReader numbers_;
  PageSequence sequence_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_json_writer(const WriterOptions& options) {
  return std::make_unique<JsonWriter>(options);
}

}  // namespace recto
