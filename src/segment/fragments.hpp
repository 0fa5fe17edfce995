// Gathers glyphs that stand close together into fragments: words, or runs of tightly set words.
#pragma once

#include <algorithm>
#include <vector>

#include "segment/glyphs.hpp"

namespace recto {

// The rows that most of some ink lies between.
struct Band {
  int top = 0;
  int bottom = 0;

  [[nodiscard]] int height() const { return bottom - top; }
  [[nodiscard]] int middle() const { return (top + bottom) / 2; }
};

inline int overlap(Band a, Band b) { return std::min(a.bottom, b.bottom) - std::max(a.top, b.top); }

struct Fragment {
  std::vector<int> glyphs;  // From left to right.
  std::vector<int> marks;   // Dots, accents and loose strokes.
  Box box;                  // Of `glyphs`, and as wide as the marks.
  int64_t area = 0;
  Band band;
  Band left_end;  // A long fragment may slope or bend.
  Band right_end;
  Band left_tip;  // Of the outermost letter: less sure, but right on a steep slope.
  Band right_tip;

  [[nodiscard]] int size() const { return std::max(band.height(), 1); }
};

std::vector<Fragment> find_fragments(const std::vector<Glyph>& glyphs, const Grid& vertical_rules,
                                     int text_size, const Deadline& deadline);

}  // namespace recto
