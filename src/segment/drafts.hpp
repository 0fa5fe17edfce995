// Lines in draft: which glyphs each has, and the baseline that they stand on.
#pragma once

#include <cstdint>
#include <vector>

#include "segment/baseline.hpp"
#include "segment/glyphs.hpp"

namespace recto {

enum class LineSearch : uint8_t {
  columns,   // Wide gaps and gutters end a line.
  block,     // Lines run right across.
  one_line,  // Only the heaviest line, right across.
};

struct Draft {
  static constexpr int least_size = 4;  // Nothing smaller can be read.

  std::vector<int> glyphs;
  std::vector<int> marks;
  int size = 0;  // The mean height of its glyphs.
  int64_t area = 0;
  Box box;  // On the sheet.
  Baseline baseline;

  // Sets the box and the baseline from the glyphs.
  void fit(const PreparedPage& sheet);
};

std::vector<Draft> draft_lines(const StageContext& context, const PreparedPage& sheet,
                               const std::vector<Glyph>& glyphs, LineSearch search);

}  // namespace recto
