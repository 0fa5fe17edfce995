#include "engine/records.hpp"

#include "engine/strips.hpp"

namespace recto {
namespace {

SegmentedPage segmented(const PageContext& context, OrientedImage image,
                        const ScriptProfile& script, const SegmentOptions& options) {
  using enum LayoutMode;
  const LayoutMode mode = options.one_line ? line : context.options.layout;
  const StageContext stage = context.for_stage();
  if (mode == raw_line)
    return context.clock.time(Stage::prepare, [&] { return as_raw_line(stage, std::move(image)); });
  // Rules are erased before any line's script is known, so strokes are spared wherever a language
  // may need them.
  bool joined = false;
  for (size_t i = 0; i < context.engine.language_count(); ++i)
    joined |= context.engine.language(i).script->joined;
  PreparedPage prepared = context.clock.time(Stage::prepare, [&] {
    return prepare_page(stage, std::move(image), {options.may_turn, joined, script.square});
  });
  if (prepared.text_size < options.least_text_size) return SegmentedPage(std::move(prepared));
  const LineSearch search = mode == line              ? LineSearch::one_line
                            : finds_orientation(mode) ? LineSearch::columns
                                                      : LineSearch::block;
  return context.clock.time(Stage::layout,
                            [&] { return find_lines(stage, std::move(prepared), search); });
}

}  // namespace

PageRecord segment_page(const PageContext& context, OrientedImage image,
                        const ScriptProfile& script, const SegmentOptions& options) {
  PageRecord page;
  page.source =
      std::make_shared<const SegmentedPage>(segmented(context, std::move(image), script, options));
  page.script = &script;
  const int height = context.engine.language(0).network.height();
  const int64_t limit = context.engine.limits().line_columns;
  for (const LineShape& shape : page.source->lines) {
    page.lines.push_back({page.source, int(page.lines.size()), 0, shape.deskewed, shape.ascent});
    const int columns = crop_of({&context, &page.lines.back()}, script).columns(height);
    if (columns > limit) {
      throw Error({Limit::line_columns, columns, limit}, "at the model's height, a line has",
                  "split the image");
    }
  }
  return page;
}

const ScriptProfile& script_of(const EngineCore& engine, const Reading& reading) {
  std::string text;
  for (const ReadWord& word : reading) text += word.text();
  return script_of(text,
                   *engine.language(reading.empty() ? 0 : size_t(reading[0].language)).script);
}

}  // namespace recto
