#include "engine/attempt.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/framing.hpp"

namespace recto {
namespace {

// The whole view as one line, with no search for ink.
Attempt as_raw_line(View view) {
  Attempt attempt{{std::move(view), {}, {}, {}}, {}, {}, {{}}, {}};
  const Box box = attempt.sheet.view.grey->box();
  attempt.sheet.light.paper =
      Plane(divide_up(box.right, cell_size), divide_up(box.bottom, cell_size), 255);
  const int descent = box.bottom / 4;
  const int ascent = box.bottom - descent;
  const int64_t foot = int64_t{ascent} * Baseline::one;
  attempt.lines.all.push_back(
      {box, box, Baseline(0, 1, {foot, foot}), 0, ascent * 2 / 3, ascent, descent});
  attempt.cuts.push_back({0, box.right, ascent * Baseline::one, descent * Baseline::one});
  return attempt;
}

LineSearch search_for(LayoutMode mode) {
  switch (mode) {
    case LayoutMode::line:
    case LayoutMode::word:
      return LineSearch::one_line;
    case LayoutMode::block:
    case LayoutMode::vertical_block:
      return LineSearch::block;
    default:
      return LineSearch::columns;
  }
}

}  // namespace

ScriptShape shape_of(const Language& language) {
  int letters = 0;
  int joined = 0;
  int square = 0;
  int cased = 0;
  for (const CharsetEntry& entry : language.model.charset()) {
    if (!entry.letter || entry.text.empty()) continue;
    std::string_view text = entry.text;
    const char32_t code = take_code_point(text);
    ++letters;
    // Arabic and Syriac; Devanagari, Bengali and Gurmukhi; Tibetan.
    joined += (code >= 0x600 && code < 0x780) || (code >= 0x900 && code < 0xA80) ||
              (code >= 0xF00 && code < 0x1000);
    square += code >= 0x2E80 && code < 0xD7B0;
    cased += entry.lower || entry.upper;
  }
  return {joined * 4 > letters, square * 2 > letters, cased * 3 > letters * 2};
}

bool is_vertical(const Language& language) { return language.name.ends_with("_vert"); }

Attempt lay_out(const PageWork& work, View view, bool may_turn) {
  if (work.options.layout == LayoutMode::raw_line) return as_raw_line(std::move(view));
  const ScriptShape shape = shape_of(work.engine.language(0));
  Attempt attempt{
      work.clock.time(
          Stage::prepare,
          [&] {
            return prepare_sheet(work.bench(), std::move(view), {may_turn, shape.joined});
          }),
      {},
      {},
      {},
      shape};
  work.clock.time(Stage::layout, [&] {
    attempt.lines = find_lines(work.bench(), attempt.sheet, search_for(work.options.layout));
    attempt.cuts = frame_lines(attempt.lines.all, shape);
  });
  attempt.readings.resize(attempt.cuts.size());
  return attempt;
}

}  // namespace recto
