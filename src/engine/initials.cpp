#include "engine/initials.hpp"

#include <algorithm>

#include "engine/judge.hpp"
#include "segment/grid.hpp"

namespace recto {
namespace {

// The line that `initial` starts; -1 if it is not a drop capital.
int line_started_by(const Attempt& attempt, const Grid& grid, const TextLine& initial) {
  const Box ink{initial.level.left, initial.level.top, initial.level.right,
                initial.level.top + initial.box.height()};
  int first = -1;
  int beside = 0;
  grid.for_each_in({ink.centre().x, ink.top, ink.right + ink.height() / 2, ink.bottom}, [&](int i) {
    const Box& line = grid[i];
    if (line.height() * 3 > ink.height() * 2 || line.left < ink.centre().x ||
        line.width() < 4 * line.height())
      return;
    if (line.left - ink.right > line.height() * 3 / 2 || y_overlap(line, ink) * 2 < line.height())
      return;
    ++beside;
    if (first < 0 || line.top < grid[first].top) first = i;
  });
  if (beside < 2 || attempt.readings[first].empty()) return -1;
  return grid[first].top - ink.top < ink.height() / 2 ? first : -1;
}

}  // namespace

void find_initials(Attempt& attempt) {
  if (!attempt.script.cased) return;
  const std::vector<TextLine>& lines = attempt.lines.all;
  const Grid grid = grid_of(lines, 64, [](const TextLine& line) { return line.level; });
  for (int i = 0; i < int(lines.size()); ++i) {
    Reading& reading = attempt.readings[i];
    if (lines[i].letters > 2 || lines[i].box.width() > 2 * lines[i].box.height() ||
        reading.size() != 1)
      continue;
    // Alone, a letter has no context to show its case, and may be read twice: "Ww".
    std::vector<ReadCharacter>& characters = reading[0].characters;
    const auto letter =
        std::find_if(characters.begin(), characters.end(),
                     [](const ReadCharacter& c) { return c.bidi == Bidi::left_to_right; });
    if (letter == characters.end() || characters.size() > 3) continue;
    const int started = line_started_by(attempt, grid, lines[i]);
    if (started < 0) continue;
    characters = {ReadCharacter(*letter)};
    attempt.initials.emplace(started, i);
  }
}

}  // namespace recto
