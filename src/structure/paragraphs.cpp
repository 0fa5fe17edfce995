// Where paragraphs start in a column of text.
#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/steps.hpp"

namespace recto {

Region as_paragraphs(std::span<const Row> rows) {
  std::vector<int> pitches;
  std::vector<int> heights;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (i > 0) pitches.push_back(rows[i].outline.baseline() - rows[i - 1].outline.baseline());
    heights.push_back(rows[i].outline.height());
  }
  const int height = median(heights);
  const int pitch =
      std::min(percentile(pitches, 35), pitches.size() < 3 ? height * 3 / 2 : 3 * height);
  const int indent = height * 2 / 3;

  Region region{rows[0].outline.box, {{rows[0]}}};
  for (size_t i = 1; i < rows.size(); ++i) {
    const Box& above = rows[i - 1].outline.box;
    const Box& line = rows[i].outline.box;
    const Box& below = rows[std::min(i + 1, rows.size() - 1)].outline.box;
    const int margin = std::max({above.right, line.right, below.right});
    const bool above_starts = region.paragraphs.back().size() == 1;
    const bool spaced = pitches[i - 1] * 3 > pitch * 4;
    const bool after_short_line = margin - above.right > std::max(2 * height, line.width() / 3);
    const bool centred = std::abs(above.centre().x - line.centre().x) < indent / 2 &&
                         std::abs(above.left - line.left) > indent;
    // The second line of a hanging paragraph is indented too, but it follows a full first line.
    const bool hangs = above_starts && margin - above.right < 2 * height;
    const bool indented = line.left - above.left > indent && !hangs &&
                          (line.left - below.left > indent || margin - above.right > height);
    const bool outdented = above.left - line.left > indent && !above_starts &&
                           (below.left - line.left > indent || margin - above.right > 2 * height);
    const bool full = margin - line.right < 2 * height && line.width() > 12 * height;
    if (spaced ||
        (!centred && (indented || outdented || (after_short_line && full && !above_starts))))
      region.paragraphs.emplace_back();
    region.paragraphs.back().push_back(rows[i]);
    region.box = united(region.box, line);
  }
  return region;
}

}  // namespace recto
