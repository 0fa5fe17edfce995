#include "engine/orientation.hpp"

#include <algorithm>
#include <numeric>

#include "engine/recognise.hpp"
#include "prepare/resample.hpp"

namespace recto {
namespace {

constexpr size_t probe_lines = 3;
constexpr int probe_heights = 14;  // The length of a line that is read, in its own heights.

// Spread over the lines with most letters, so that one odd heading cannot decide.
std::vector<LineRequest> samples_of(const PageWork& work, const Attempt& attempt, size_t count) {
  std::vector<int> order(attempt.cuts.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int i) {
    const TextLine& line = attempt.lines.all[i];
    return -int64_t{line.box.width()} * (line.regular_percent + 10) * std::min(line.letters, 8) /
           (line.suspect ? 8 : 1);
  });
  const size_t step = std::max<size_t>(order.size() / (3 * count), 1);
  std::vector<LineRequest> samples;
  for (size_t i = 0; i < order.size() && samples.size() < count; i += step) {
    LineRequest& sample = samples.emplace_back(request_for(work, attempt, order[i]));
    sample.unrestricted = true;
    const int length = probe_heights * attempt.lines.all[order[i]].height();
    sample.cut.right = std::min(sample.cut.right, sample.cut.left + length);
  }
  return samples;
}

bool is_clearly_better(const Tally& challenger, const Tally& holder) {
  return challenger.sure_letters >= 4 && challenger.sure_letters > holder.sure_letters * 3 / 2 &&
         challenger.mean() > holder.mean() + 8 * percent;
}

// How much of the lines' length is whole letters on a baseline.
int regular_percent(const Attempt& attempt) {
  int64_t regular = 0;
  int64_t width = 1;
  for (const TextLine& line : attempt.lines.all) {
    regular += int64_t{line.regular_percent} * line.box.width();
    width += line.box.width();
  }
  return int(regular / width);
}

bool is_mostly_texture(const PreparedPage& sheet) {
  return sheet.texture.count() > sheet.ink.runs.count();
}

// Dot-matrix, streaked and faded print falls to pieces under a threshold. If blurring joins them
// up, the text seems to grow.
std::optional<Attempt> joined_up(const PageWork& work, const Attempt& attempt, int pitch) {
  const PreparedPage& sheet = attempt.sheet;
  // Blurred speckle makes small clumps. Text that can be read through it is larger.
  constexpr int least_amid_texture = 10;
  const int least =
      std::max(sheet.text_size * 112 / 100 + 1, is_mostly_texture(sheet) ? least_amid_texture : 0);
  Attempt smooth = lay_out(
      work, redrawn(sheet.view, blurred(work.context(), *sheet.view.grey, pitch)), false, least);
  if (smooth.sheet.text_size < least) return {};
  return smooth;
}

Attempt with_crumbs_joined(const PageWork& work, Attempt attempt) {
  const auto sample = [&](const Attempt& of) {
    return tally_of(recognise(samples_of(work, of, probe_lines)));
  };
  for (const int pitch : {3, 4}) {
    const int regular = regular_percent(attempt);
    const bool crumbled =
        regular < 64 && attempt.sheet.ink.all.size() + attempt.sheet.texture.count() > 30;
    if (!crumbled || !attempt.script.cased || attempt.sheet.text_size >= 32) break;
    const Tally before = sample(attempt);
    if (before.mean() >= 88 * percent) break;
    std::optional<Attempt> smooth = joined_up(work, attempt, pitch);
    if (!smooth || regular_percent(*smooth) <= regular) break;
    // Clumps of speckle can stand in rows by chance, but they do not read.
    if (is_mostly_texture(attempt.sheet) && !is_clearly_better(sample(*smooth), before)) break;
    attempt = std::move(*smooth);
  }
  return attempt;
}

}  // namespace

Attempt turned(const PageWork& work, const Attempt& attempt, int quarters) {
  return lay_out(work, turned(work.context(), attempt.sheet.view, quarters), false);
}

Probe probe(const PageWork& work, const Attempt& attempt, size_t lines,
            std::optional<int> language) {
  std::vector<LineRequest> requests = samples_of(work, attempt, lines);
  const size_t count = requests.size();
  for (size_t i = 0; i < count; ++i) {
    LineRequest flipped = requests[i];
    const TextLine& line = attempt.lines.all[flipped.line];
    // What is measured as the baseline may be the top of the small letters, so frame the ink.
    const int margin = line.height() * Baseline::one / 8;
    flipped.cut.above = line.ascent * Baseline::one + margin;
    flipped.cut.below = line.descent * Baseline::one + margin;
    flipped.upside_down = true;
    requests.push_back(flipped);
  }
  const std::vector<Reading> readings =
      language ? recognise(requests, *language) : recognise(requests);
  return {tally_of(std::span(readings).first(count)), tally_of(std::span(readings).last(count))};
}

Attempt first_attempt(const PageWork& work, const Raster& raster) {
  const LayoutMode mode = work.options.layout;
  OrientedImage view = work.clock.time(
      Stage::prepare, [&] { return oriented_image(work.context(), raster, work.options.region); });
  if (mode == LayoutMode::vertical_block) view = turned(work.context(), view, 3);
  const int tagged_turns = view.quarter_turns;
  Attempt attempt = lay_out(work, std::move(view), finds_orientation(mode));
  if (mode != LayoutMode::raw_line) attempt = with_crumbs_joined(work, std::move(attempt));
  if (attempt.sheet.view.quarter_turns == tagged_turns) return attempt;
  const Probe ways = probe(work, attempt, probe_lines);
  return ways.upside_down.mean() > ways.upright.mean() ? turned(work, attempt, 2)
                                                       : std::move(attempt);
}

std::optional<Attempt> better_attempt(const PageWork& work, const Attempt& attempt) {
  const Tally page = tally_of(attempt.readings);
  if (!finds_orientation(work.options.layout) || attempt.cuts.empty() ||
      page.mean() >= 60 * percent)
    return {};
  const Probe along = probe(work, attempt, probe_lines);
  if (is_clearly_better(along.upside_down, along.upright)) return turned(work, attempt, 2);

  if (page.mean() >= 45 * percent || along.upright.mean() >= 60 * percent) return {};

  std::optional<Attempt> smooth = joined_up(work, attempt, 4);
  if (smooth && is_clearly_better(probe(work, *smooth, probe_lines).upright, along.upright))
    return smooth;
  smooth.reset();

  Attempt sideways = turned(work, attempt, 3);
  const Probe across = probe(work, sideways, probe_lines);
  const bool flips = across.upside_down.mean() > across.upright.mean();
  if (!is_clearly_better(flips ? across.upside_down : across.upright, along.upright)) return {};
  return flips ? turned(work, attempt, 1) : std::move(sideways);
}

}  // namespace recto
