// Groups neighbouring glyphs into fragments: parts of words, words, or runs of tightly set words.
#pragma once

#include <algorithm>
#include <vector>

#include "segment/glyphs.hpp"

namespace recto {

// From the mean top to the mean bottom of some glyphs.
struct RowRange {
  int top = 0;
  int bottom = 0;

  [[nodiscard]] int height() const { return bottom - top; }
  [[nodiscard]] int middle() const { return (top + bottom) / 2; }
};

inline int overlap(RowRange a, RowRange b) {
  return std::min(a.bottom, b.bottom) - std::max(a.top, b.top);
}

struct WordFragment {
  std::vector<int> glyphs;  // From left to right.
  std::vector<int> marks;   // Dots, accents and loose strokes.
  Box box;                  // Of `glyphs`, and as wide as the marks.
  int64_t area = 0;
  RowRange rows;
  RowRange left_end;  // A long fragment may slope or bend.
  RowRange right_end;
  RowRange first_letter;  // Noisier than the ends, but right on a steep slope.
  RowRange last_letter;

  [[nodiscard]] int size() const { return std::max(rows.height(), 1); }
};

std::vector<WordFragment> find_fragments(const std::vector<Glyph>& glyphs,
                                         const BoxIndex& vertical_rules, const PreparedPage& page,
                                         const Deadline& deadline);

struct WordGap {
  int left;  // The two fragments.
  int right;
  Box box;
  int size;
  int cost;
};

// The gap from each fragment to the next in its line, if it has one. With `columns`, none is very
// wide.
std::vector<WordGap> find_word_gaps(const std::vector<WordFragment>& fragments, int text_size,
                                    bool columns, const Deadline& deadline);

}  // namespace recto
