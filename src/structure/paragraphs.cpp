#include "structure/paragraphs.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"

namespace recto {

std::vector<bool> paragraph_starts(std::span<const Piece> lines) {
  std::vector<int> pitches;
  std::vector<int> heights;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i > 0) pitches.push_back(lines[i].baseline - lines[i - 1].baseline);
    heights.push_back(lines[i].height());
  }
  const int height = median(heights);
  const int pitch =
      std::min(percentile(pitches, 35), pitches.size() < 3 ? height * 3 / 2 : 3 * height);
  const int indent = height * 2 / 3;

  std::vector<bool> starts(lines.size(), true);
  for (size_t i = 1; i < lines.size(); ++i) {
    const Box& above = lines[i - 1].box;
    const Box& line = lines[i].box;
    const Box& below = lines[std::min(i + 1, lines.size() - 1)].box;
    const int margin = std::max({above.right, line.right, below.right});
    const bool spaced = pitches[i - 1] * 3 > pitch * 4;
    const bool after_short_line = margin - above.right > std::max(2 * height, line.width() / 3);
    const bool centred = std::abs(above.centre().x - line.centre().x) < indent / 2 &&
                         std::abs(above.left - line.left) > indent;
    // The second line of a hanging paragraph is indented too, but it follows a full first line.
    const bool hangs = starts[i - 1] && margin - above.right < 2 * height;
    const bool indented = line.left - above.left > indent && !hangs &&
                          (line.left - below.left > indent || margin - above.right > height);
    const bool outdented = above.left - line.left > indent && !starts[i - 1] &&
                           (below.left - line.left > indent || margin - above.right > 2 * height);
    const bool full = margin - line.right < 2 * height && line.width() > 12 * height;
    starts[i] = spaced || (!centred &&
                           (indented || outdented || (after_short_line && full && !starts[i - 1])));
  }
  return starts;
}

}  // namespace recto
