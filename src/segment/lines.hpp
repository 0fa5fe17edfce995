// Finds the lines of a sheet. A line here ends at any gutter, so each cell of a table is one.
// They are found generously: the recogniser decides which of them are text.
#pragma once

#include <cstdint>
#include <vector>

#include "prepare/prepared_page.hpp"
#include "segment/drafts.hpp"

namespace recto {

struct TextLine {
  Box box;    // Around its ink, on the sheet.
  Box level;  // In the level frame, from its ascent to its descent.
  Baseline baseline;
  int letters = 0;   // How many glyphs, apart from marks.
  int x_height = 0;  // Equal to the ascent if all its letters are of one height.
  int ascent = 0;
  int descent = 0;
  int regular_percent = 0;  // Of its width that is letters of about its size, on the baseline.
  // It is in a picture, at the edge of the sheet, or far fainter than the text.
  bool suspect = false;

  [[nodiscard]] int height() const { return ascent + descent; }
};

// Owners of a run that are not lines.
constexpr int no_owner = -1;
constexpr int graphic_owner = -2;

struct Lines {
  std::vector<TextLine> all;
  std::vector<int> owners;    // For each run of the sheet's ink.
  std::vector<Box> graphics;  // On the sheet: the larger patches of ink that cannot be text.
};

Lines find_lines(const StageContext& context, const PreparedPage& sheet, LineSearch search);

}  // namespace recto
