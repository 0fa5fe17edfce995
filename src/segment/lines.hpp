// Finds the lines of a page. A line here ends at any gutter, so each cell of a table is one.
// Doubtful ones are included: what is read in them decides whether they are text.
#pragma once

#include <cstdint>
#include <vector>

#include "prepare/prepared_page.hpp"
#include "segment/candidates.hpp"

namespace recto {

// A line of one letter or sign that has the baseline and size of a word in its row.
enum class LoneGlyphKind : uint8_t { none, letter, sign };

struct LineShape {
  Box box;       // Around its ink, on the prepared image.
  Box deskewed;  // In the deskewed frame, from its ascent to its descent.
  Baseline baseline;
  int letters = 0;   // How many glyphs, apart from marks.
  int x_height = 0;  // Equal to the ascent if all its letters are of one height.
  int ascent = 0;
  int descent = 0;
  int inferred_ascent = 0;  // Of its font: more than `ascent` if it has only small letters.
  int regular_percent = 0;  // Of its width that is letters of about its size, on the baseline.
  // It is in a picture, at the edge of the page, or far fainter than the text.
  bool suspect = false;
  LoneGlyphKind lone = LoneGlyphKind::none;
  const char* sign = nullptr;  // Its text, if it is a lone sign whose shape tells which.

  [[nodiscard]] int height() const { return ascent + descent; }
};

// Owners of a run that are not lines.
constexpr int no_owner = -1;
constexpr int graphic_owner = -2;

struct SegmentedPage : PreparedPage {
  explicit SegmentedPage(PreparedPage prepared) : PreparedPage(std::move(prepared)) {}

  std::vector<LineShape> lines;
  std::vector<int> owners;    // For each run of the ink, its line.
  std::vector<Box> graphics;  // The larger patches of ink that cannot be text.
};

SegmentedPage find_lines(const StageContext& context, PreparedPage prepared, LineSearch search);

// The later steps of find_lines().

// With its box, baseline and regularity. Its x-height is a rough size.
LineShape shape_of(const PreparedPage& page, const LineCandidate& candidate);

// Sets the boxes and heights of line `index`, whose x-height is so far a rough size. Its box is
// left empty if it owns no ink.
void measure_line(SegmentedPage& page, int index);

// A line of small letters only, such as "was near.", looks like capitals until it is compared with
// the lines around it.
void infer_ascents(std::vector<LineShape>& lines);

// A letter or a sign that stands alone, as in the cell of a table, does not show its own size or
// baseline. It takes them from the nearest word in its row. Each lone sign gets a new line, and any
// that it was in is left with an empty box.
void align_lone_glyphs(SegmentedPage& page, const std::vector<Glyph>& glyphs,
                       const Deadline& deadline);

}  // namespace recto
