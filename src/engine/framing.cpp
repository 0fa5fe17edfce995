#include "engine/framing.hpp"

#include <algorithm>
#include <cstdlib>

#include "segment/grid.hpp"

namespace recto {
namespace {

// Room for descenders, whether or not the line has any, in percent of its ascent.
constexpr int descent_percent = 27;
constexpr int square_descent_percent = 10;

// Margins, in percent of the line's height. Errors rise steeply under 10% at top and bottom, and
// are flat from 12% to 23%; wider margins make smaller letters, which are quicker to read.
constexpr int top_percent = 17;
constexpr int bottom_percent = 19;
constexpr int side_percent = 20;

// A little blur hides grain and jagged edges, but small type has no sharpness to spare.
constexpr int blur_percent = 120;
constexpr int least_height_to_blur = 26;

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

std::vector<LineCrop> frame_lines(std::span<const TextLine> lines, const Script& script) {
  const Grid grid = grid_of(lines, 64, [](const TextLine& line) { return line.level; });
  std::vector<LineCrop> cuts;
  for (const TextLine& line : lines) {
    const int ascent =
        (script.cased ? ascent_in_context(lines, grid, line) : line.ascent) * Baseline::one;
    const int least_descent =
        percent_of(ascent, script.square ? square_descent_percent : descent_percent);
    const int descent = std::max(line.descent * Baseline::one, least_descent);
    const int height = ascent + descent;
    const int side = percent_of(height, side_percent) / Baseline::one + 1;
    cuts.push_back(
        {.left = line.box.left - side,
         .right = line.box.right + side,
         .above = ascent + percent_of(height, top_percent),
         .below = descent + percent_of(height, bottom_percent),
         .blur_percent = height > least_height_to_blur * Baseline::one ? blur_percent : 100});
  }
  return cuts;
}

}  // namespace recto
