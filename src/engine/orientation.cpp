#include "engine/orientation.hpp"

#include <algorithm>

#include "engine/recognise.hpp"
#include "prepare/resample.hpp"

namespace recto {
namespace {

constexpr size_t sample_lines = 3;
constexpr int sample_heights = 14;  // The length of a line that is read, in its own heights.

// Spread over the lines with most letters, so that one odd heading cannot decide.
std::vector<LineRequest> sample_of(const PageContext& context, const PageRecord& page,
                                   size_t count) {
  std::vector<LineRequest> all;
  for (const LineRecord& line : page.lines) {
    if (line.shape().lone != LoneGlyphKind::sign) all.push_back({&context, &line});
  }
  sort_by(all, [](const LineRequest& request) {
    const LineShape& line = request.line->shape();
    return -int64_t{line.box.width()} * (line.regular_percent + 10) * std::min(line.letters, 8) /
           (line.suspect ? 8 : 1);
  });
  const size_t step = std::max<size_t>(all.size() / (3 * count), 1);
  std::vector<LineRequest> sample;
  for (size_t i = 0; i < all.size() && sample.size() < count; i += step) {
    all[i].right =
        crop_of(all[i], *page.script).left + sample_heights * all[i].line->shape().height();
    sample.push_back(all[i]);
  }
  return sample;
}

std::vector<Reading> read_sample(const PageContext& context, const PageRecord& page,
                                 size_t count = sample_lines) {
  return recognise(sample_of(context, page, count), {.unrestricted = true});
}

// The built-in model reads next to nothing in a line that is upside down, and may be sure of that
// little. So what falls far short of the characters that are there counts as read badly.
ConfidenceStats out_of(ConfidenceStats stats, int64_t characters) {
  stats.characters = std::max(stats.characters, characters / 2);
  return stats;
}

bool is_clearly_better(const ConfidenceStats& a, const ConfidenceStats& b) {
  return a.confident_letters >= 4 && a.confident_letters > b.confident_letters * 3 / 2 &&
         a.mean() > out_of(b, a.characters).mean() + 8 * percent;
}

// A page is first segmented for the script of the first language. If most lines turn out to be in a
// script that is set differently, it is segmented again for that.
PageRecord in_own_script(const PageContext& context, PageRecord page) {
  const auto is_set_differently = [&](const ScriptProfile& script) {
    return script.cased != page.script->cased || script.square != page.script->square;
  };
  bool may_differ = false;
  for (size_t i = 0; i < context.engine.language_count(); ++i)
    may_differ |= is_set_differently(*context.engine.language(i).script);
  if (!may_differ) return page;
  std::vector<const ScriptProfile*> scripts;
  for (const Reading& reading : read_sample(context, page, 5))
    scripts.push_back(&script_of(context.engine, reading));
  const auto others = std::ranges::count_if(
      scripts, [&](const ScriptProfile* s) { return is_set_differently(*s); });
  if (size_t(others) * 2 <= scripts.size()) return page;
  const OrientedImage& image = page.source->image;
  return segment_page(context, redrawn(image, image.grey->copy()),
                      **std::ranges::find_if(
                          scripts, [&](const ScriptProfile* s) { return is_set_differently(*s); }));
}

// How much of the lines' length is whole letters on a baseline.
int regular_percent(const PageRecord& page) {
  int64_t regular = 0;
  int64_t width = 1;
  for (const LineShape& line : page.source->lines) {
    regular += int64_t{line.regular_percent} * line.box.width();
    width += line.box.width();
  }
  return int(regular / width);
}

// Thresholding breaks dot-matrix, streaked and faded letters into pieces. If blurring joins them,
// the measured text size grows. If it does not grow, the result has no lines.
PageRecord blurred(const PageContext& context, const PageRecord& page, int pitch) {
  const PreparedPage& sharp = *page.source;
  const int least = sharp.text_size * 112 / 100 + 1;
  return segment_page(context,
                      redrawn(sharp.image, blurred(context.for_stage(), *sharp.image.grey, pitch)),
                      *page.script, {.least_text_size = least});
}

PageRecord with_broken_print_joined(const PageContext& context, PageRecord page) {
  for (const int pitch : {3, 4}) {
    const PreparedPage& sharp = *page.source;
    const int regular = regular_percent(page);
    const bool broken = regular < 64 && sharp.ink.all.size() > 30;
    if (!broken || !page.script->cased || sharp.text_size >= 32) break;
    const ConfidenceStats before = stats_of(read_sample(context, page));
    if (before.mean() >= 88 * percent) break;
    PageRecord smooth = blurred(context, page, pitch);
    if (regular_percent(smooth) <= regular) break;
    page = std::move(smooth);
  }
  return page;
}

}  // namespace

PageRecord turned(const PageContext& context, const PageRecord& page, int quarters) {
  return in_own_script(
      context, segment_page(context, turned(context.for_stage(), page.source->image, quarters),
                            *page.script));
}

ConfidenceBothWays sample_both_ways(const PageContext& context, const PageRecord& page,
                                    size_t lines, std::optional<int> language) {
  std::vector<LineRequest> requests = sample_of(context, page, lines);
  const size_t count = requests.size();
  for (size_t i = 0; i < count; ++i)
    requests.emplace_back(LineRequest(requests[i])).variant.upside_down = true;
  const std::vector<Reading> readings = recognise(requests, {language, true});
  const ConfidenceStats upright = stats_of(std::span(readings).first(count));
  const ConfidenceStats upside_down = stats_of(std::span(readings).last(count));
  int64_t room = 0;  // A character is seldom wider than its line is high.
  for (const LineRequest& request : std::span(requests).first(count)) {
    const LineShape& line = request.line->shape();
    room += std::min({line.letters, sample_heights, line.box.width() / std::max(line.height(), 1)});
  }
  room = std::max({room, upright.characters, upside_down.characters});
  return {out_of(upright, room), out_of(upside_down, room)};
}

PageRecord segment_raster(const PageContext& context, const Raster& raster) {
  const LayoutMode mode = context.options.layout;
  const auto segmented = [&](bool use_resolution) {
    OrientedImage image = context.clock.time(Stage::prepare, [&] {
      return oriented_image(context.for_stage(), raster, context.options.region, use_resolution);
    });
    if (mode == LayoutMode::vertical_block) image = turned(context.for_stage(), image, 3);
    return segment_page(context, std::move(image), *context.engine.language(0).script,
                        {.may_turn = finds_orientation(mode)});
  };
  PageRecord tagged = segmented(true);
  if (!has_oblong_pixels(raster)) return tagged;
  // Two resolutions are those of a fax, or one of them is wrong.
  const auto confidence = [&](const PageRecord& page) {
    const ConfidenceBothWays sample = sample_both_ways(context, page, 2 * sample_lines);
    return std::max(sample.upright.mean(), sample.upside_down.mean());
  };
  const int as_tagged = confidence(tagged);
  PageRecord stored = segmented(false);
  return confidence(stored) > as_tagged + 2 * percent ? std::move(stored) : std::move(tagged);
}

PageRecord resegment_if_better(const PageContext& context, PageRecord page) {
  if (context.options.layout == LayoutMode::raw_line) return page;
  const bool lay_on_its_side = page.source->turned;
  page = with_broken_print_joined(context, in_own_script(context, std::move(page)));
  if (!lay_on_its_side) return page;
  const ConfidenceBothWays ways = sample_both_ways(context, page, sample_lines);
  const bool flips = ways.upside_down.mean() > ways.upright.mean();
  // Buttons and the boxes of a form line up both ways, so a reading must bear the turn out.
  if (const ConfidenceStats& best = flips ? ways.upside_down : ways.upright;
      best.confident_letters < 30) {
    PageRecord stored = turned(context, page, 1);
    const ConfidenceStats as_stored = sample_both_ways(context, stored, sample_lines).upright;
    // Words of one or two characters do not count as confident letters.
    const bool is_plain = best.mean() >= 90 * percent && best.mean() > as_stored.mean();
    if (best.mean() < 30 * percent ||
        (!is_plain && as_stored.confident_letters >= best.confident_letters))
      return stored;
  }
  return flips ? turned(context, page, 2) : std::move(page);
}

std::optional<PageRecord> better_orientation(const PageContext& context, const PageRecord& page) {
  int64_t letters = 0;
  for (const LineRecord& line : page.lines) {
    const LineShape& shape = line.shape();
    if (!shape.suspect)
      letters += std::min(shape.letters, shape.box.width() / std::max(shape.height(), 1));
  }
  const int confidence = out_of(stats_of(page), letters).mean();
  if (!finds_orientation(context.options.layout) || page.lines.empty() ||
      confidence >= 60 * percent)
    return {};
  const ConfidenceBothWays along = sample_both_ways(context, page, sample_lines);
  if (is_clearly_better(along.upside_down, along.upright)) return turned(context, page, 2);
  if (confidence >= 45 * percent || along.upright.mean() >= 60 * percent) return {};

  if (PageRecord smooth = blurred(context, page, 4);
      is_clearly_better(stats_of(read_sample(context, smooth)), along.upright))
    return smooth;

  PageRecord sideways = turned(context, page, 3);
  const ConfidenceBothWays across = sample_both_ways(context, sideways, sample_lines);
  const bool flips = across.upside_down.mean() > across.upright.mean();
  if (!is_clearly_better(flips ? across.upside_down : across.upright, along.upright)) return {};
  return flips ? turned(context, page, 1) : std::move(sideways);
}

}  // namespace recto
