// The result for one page. Plain data, all of it in reading order.
//
// Coordinates are pixels of the stored raster, before any orientation tag. Every box lies inside
// its parent's. Confidences are thousandths of a percent.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/affine_map.hpp"
#include "base/geometry.hpp"
#include "base/mesh.hpp"
#include "base/type_style.hpp"

namespace recto {

constexpr int full_confidence = 100'000;

enum class Direction : uint8_t { left_to_right, right_to_left, top_to_bottom };

struct Character {
  std::string text;  // UTF-8; may be several code points.
  Box box;
  int confidence = 0;
};

struct Word {
  std::string text;
  Box box;
  Quad quad;  // Follows the line's slope, and has its height.
  int confidence = 0;
  int language = 0;  // Index into Page::languages.
  int cell = -1;     // Index into Block::cells, in a table.
  Direction direction = Direction::left_to_right;
  bool space_before = true;  // False at the start of a line, and inside Chinese or Thai text.
  bool from_pdf = false;     // Taken from the text that a PDF shows, and not recognised.
  TypeStyle style;
  // Not measured in a PDF's own text, nor the slant if the model tells italics.
  int stroke_width = 0;  // Of its stems, in thousandths of the height of tall letters.
  int slant = 0;         // By how many percent its stems are straighter if it is taken for italic.
  int extra_spaces = 0;  // In code: its line's indent, or more spaces than one before it.
  std::vector<Character> characters;
};

// How the next line of a paragraph follows this one in running text.
enum class LineEnd : uint8_t {
  space,
  none,         // After the hyphen of a compound, and inside Chinese text.
  broken_word,  // Its hyphen is left out.
  hard,         // The line was ended on purpose, as in an address.
};

struct Line {
  Box box;
  Quad quad;             // For vertical text, as if its top were its left end.
  Point baseline_start;  // At the end that quad[3] is at, whatever the direction of the text.
  Point baseline_end;
  int x_height = 0;
  int ascent = 0;  // From the baseline up to the tall letters.
  int descent = 0;
  LineEnd end = LineEnd::space;
  std::vector<Word> words;  // Never empty.
};

enum class Role : uint8_t {
  paragraph,
  title,
  heading,
  list_item,
  code,
  caption,
  footnote,
  page_header,
  page_footer,
  page_number,
};

// Running heads, footers and page numbers, which are no part of the text that flows.
constexpr bool is_furniture(Role role) { return role >= Role::page_header; }

struct Paragraph {
  Box box;
  Direction direction = Direction::left_to_right;
  Role role = Role::paragraph;
  int level = 0;  // Of a heading or a list item, from 1.
  // The bullet or number of a list item or a footnote. Its first line starts with it.
  std::string marker;
  // It is the rest of the last paragraph with its role, in an earlier column or on an earlier page.
  bool continued = false;
  std::vector<Line> lines;  // Never empty.
};

struct Cell {
  Box box;
  int row = 0;
  int column = 0;
  int row_span = 1;
  int column_span = 1;
};

enum class BlockKind : uint8_t { text, table, picture, rule };

// Pictures and rules have no paragraphs. A table has one, whose lines run across its columns, so
// it reads row by row to a client that knows nothing of cells.
struct Block {
  BlockKind kind = BlockKind::text;
  Box box;
  std::vector<Paragraph> paragraphs;
  int rows = 0;
  int columns = 0;
  int header_rows = 0;
  std::vector<Cell> cells;  // Row by row. Only those that hold text.
};

// A line that was found, but judged not to be text or not to be readable.
struct RejectedLine {
  Quad quad;
  std::string text;  // What was read in it. May be empty.
  int confidence = 0;
};

enum class WarningKind : uint8_t { unread_text, low_confidence, damaged_image };

// Something that may be missing from the result.
struct Warning {
  WarningKind kind = WarningKind::unread_text;
  Box box;
  std::string message;  // The cause and the remedy, without the file's name.
};

// Time spent on a stage, summed over threads. Never part of an output file.
struct StageTime {
  const char* stage = "";
  int64_t nanoseconds = 0;
};

struct Page {
  Point size;
  Point resolution;  // Pixels per inch; 0 if the file does not say.

  // The clockwise quarter turns that set the stored raster upright, after mirroring it left to
  // right if `mirrored`. The text is then still tilted clockwise by `skew_millidegrees`.
  int quarter_turns = 0;
  bool mirrored = false;
  int skew_millidegrees = 0;
  Transform upright;  // All of that as one map, from the stored raster to a level page.
  std::shared_ptr<const Mesh> mesh;  // If the page is bent, which `upright` only approximates.
  AffineMap to_user_space;  // Of a PDF: from the stored raster to the page's default user space.
  bool ignored_own_text = false;  // Of a PDF: also what it shows as text was to be recognised.
  std::vector<Box> regions;       // If only these were read.

  // Those that were asked for, in that order. If none was, those found, the commonest first.
  std::vector<std::string> languages;
  std::string language;  // That of most of its text. Empty if it has none.
  std::vector<Block> blocks;
  std::vector<RejectedLine> rejected_lines;
  std::vector<Warning> warnings;
  std::vector<StageTime> times;
};

}  // namespace recto
