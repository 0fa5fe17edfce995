// Lines as they are first formed: the glyphs of each, and the baseline that they stand on.
#pragma once

#include <cstdint>
#include <vector>

#include "segment/baseline.hpp"
#include "segment/glyphs.hpp"

namespace recto {

enum class LineSearch : uint8_t {
  columns,   // Wide gaps and gutters end a line.
  block,     // Lines run right across.
  one_line,  // Only the line with most ink, right across.
};

struct LineCandidate {
  static constexpr int least_size = 4;  // Nothing smaller can be read.

  std::vector<int> glyphs;
  std::vector<int> marks;  // Dots, accents and loose strokes.
  int size = 0;            // The mean height of its glyphs.
  int64_t area = 0;
  Box box;  // On the page.
  Baseline baseline;

  // Sets the box and the baseline from the glyphs.
  void fit(const PreparedPage& page);
};

std::vector<LineCandidate> find_line_candidates(const StageContext& context,
                                                const PreparedPage& page,
                                                const std::vector<Glyph>& glyphs,
                                                LineSearch search);

}  // namespace recto
