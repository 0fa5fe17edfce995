#include "engine/attempt.hpp"

#include <algorithm>

#include "engine/framing.hpp"
#include "prepare/polarity.hpp"

namespace recto {
namespace {

// The whole view as one line, with no search for ink.
void take_as_one_line(const PageWork& work, Attempt& attempt) {
  GreyImage& grey = attempt.sheet.view.grey;
  if (is_reversed(*grey, summarise(work.context(), *grey))) invert(grey.edit());
  const Box box = attempt.sheet.view.grey->box();
  attempt.sheet.light.paper =
      Plane(divide_up(box.right, cell_size), divide_up(box.bottom, cell_size), 255);
  const int descent = box.bottom / 4;
  const int ascent = box.bottom - descent;
  const int64_t foot = int64_t{ascent} * Baseline::one;
  attempt.lines.all.push_back(
      {box, box, Baseline(0, 1, {foot, foot}), 0, ascent * 2 / 3, ascent, descent});
  attempt.cuts.push_back({0, box.right, ascent * Baseline::one, descent * Baseline::one});
}

void check_lengths(const PageWork& work, const std::vector<LineCrop>& cuts) {
  const int64_t limit = work.engine.limits().line_columns;
  for (const LineCrop& cut : cuts) {
    const int columns = cut.columns(work.engine.language(0).network.height());
    if (columns <= limit) continue;
    throw Error(Status::limit, "a line is " + std::to_string(columns) +
                                   " columns long at the model's height and the limit is " +
                                   std::to_string(limit) +
                                   "; split the image or raise RECTO_LIMIT_LINE_COLUMNS");
  }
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

Attempt lay_out(const PageWork& work, OrientedImage view, bool may_turn, int least_text_size) {
  // Made beforehand, as in prepare_page().
  Components ink;
  Rules rules;
  Runs texture;
  Attempt attempt{script_of(work.engine.language(0)),
                  {std::move(view), {}, std::move(ink), std::move(rules), std::move(texture)},
                  {},
                  {},
                  {},
                  {}};
  if (work.options.layout == LayoutMode::raw_line) {
    work.clock.time(Stage::prepare, [&] { take_as_one_line(work, attempt); });
  } else {
    attempt.sheet = work.clock.time(Stage::prepare, [&] {
      return prepare_page(work.context(), std::move(attempt.sheet.view),
                          {may_turn, attempt.script.joined, attempt.script.square});
    });
    if (attempt.sheet.text_size < least_text_size) return attempt;
    work.clock.time(Stage::layout, [&] {
      attempt.lines = find_lines(work.context(), attempt.sheet, search_for(work.options.layout));
      attempt.cuts = frame_lines(attempt.lines.all, attempt.script);
    });
  }
  check_lengths(work, attempt.cuts);

  attempt.readings.resize(attempt.cuts.size());
  return attempt;
}

}  // namespace recto
