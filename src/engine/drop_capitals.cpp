// Drop capitals: large letters that start a word on the first of several lines beside them.
#include <algorithm>

#include "engine/stages.hpp"

namespace recto {
namespace {

// The line that `initial` starts; -1 if it is not a drop capital.
int line_started_by(const BoxIndex& lines, const LineShape& initial) {
  const Box ink{initial.deskewed.left, initial.deskewed.top, initial.deskewed.right,
                initial.deskewed.top + initial.box.height()};
  int beside = 0;
  const Box zone{ink.centre().x, ink.top, ink.right + ink.height() / 2, ink.bottom};
  const int first = lines.nearest_in(zone, [&](int i) {
    const Box& line = lines[i];
    if (line.height() * 3 > ink.height() * 2 || line.left < ink.centre().x ||
        line.width() < 4 * line.height() || line.left - ink.right > line.height() * 3 / 2 ||
        y_overlap(line, ink) * 2 < line.height())
      return unfit;
    ++beside;
    return line.top;
  });
  if (beside < 2) return -1;
  return lines[first].top - ink.top < ink.height() / 2 ? first : -1;
}

}  // namespace

PageRecord attach_drop_capitals(const PageContext& context, PageRecord page) {
  const BoxIndex boxes = index_of(page.lines, 64, &LineRecord::box);
  for (LineRecord& initial : page.lines) {
    const LineShape& shape = initial.shape();
    if (shape.letters > 2 || shape.box.width() > 2 * shape.box.height() ||
        initial.reading.size() != 1 || initial.quarter_turns != 0)
      continue;
    // Alone, a letter has no context to show its case, and may be read twice: "Ww".
    std::vector<ReadCharacter>& characters = initial.reading[0].characters;
    const auto letter = std::ranges::find(characters, Bidi::left_to_right, &ReadCharacter::bidi);
    if (letter == characters.end() || characters.size() > 3) continue;
    const int started = line_started_by(boxes, shape);
    if (started < 0) continue;
    LineRecord& line = page.lines[started];
    if (!line.has_text() || line.drop_capital || !script_of(context.engine, line.reading).cased)
      continue;
    characters = {ReadCharacter(*letter)};
    line.drop_capital = std::make_shared<const LineRecord>(std::exchange(initial, {}));
  }
  std::erase_if(page.lines, [](const LineRecord& line) { return !line.source; });
  return page;
}

}  // namespace recto
