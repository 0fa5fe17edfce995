#include "engine/framing.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/tune.hpp"
#include "layout/grid.hpp"

namespace recto {
namespace {

// A line of small letters only, such as "was near.", looks like capitals until it is compared
// with the lines around it.
int ascent_in_context(std::span<const TextLine> lines, const Grid& grid, const TextLine& line) {
  if (line.x_height < line.ascent) return line.ascent;
  std::vector<int> taller;
  int alike = 0;
  grid.for_each_in(line.level.grown(2 * line.ascent, 5 * line.ascent), [&](int i) {
    const TextLine& other = lines[i];
    if (other.letters < 6 || &other == &line) return;
    if (std::abs(other.ascent - line.ascent) * 6 <= line.ascent) {
      ++alike;
    } else if (std::abs(other.x_height - line.ascent) * 7 <= line.ascent) {
      taller.push_back(other.ascent);
    }
  });
  return int(taller.size()) > alike ? median(taller) : line.ascent;
}

}  // namespace

std::vector<Cut> frame_lines(std::span<const TextLine> lines, const Script& script) {
  const Grid grid = grid_of(lines, 64, [](const TextLine& line) { return line.level; });
  std::vector<Cut> cuts;
  for (const TextLine& line : lines) {
    int ascent =
        (script.cased ? ascent_in_context(lines, grid, line) : line.ascent) * Baseline::one;
    const int least_descent = percent_of(ascent, script.square ? TUNE(SQD, 10) : TUNE(DESC, 27));
    const int descent = std::max(line.descent * Baseline::one, least_descent);
    const int height = ascent + descent;
    const int margin = percent_of(height, TUNE(SIDE, 20)) / Baseline::one + 1;
    cuts.push_back({line.box.left - margin, line.box.right + margin,
                    ascent + percent_of(height, TUNE(TOP, 17)),
                    descent + percent_of(height, TUNE(BOT, 19)), TUNE(STRETCH, 100),
                    height > 26 * Baseline::one ? TUNE(BLUR, 120) : TUNE(UPBLUR, 100)});
  }
  return cuts;
}

}  // namespace recto
