#include "engine/strips.hpp"

#include <algorithm>

#include "prepare/resample.hpp"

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

// A little blur hides grain and jagged edges, but it harms small type.
constexpr int blur_percent = 120;
constexpr int least_height_to_blur = 26;

LineCrop with_margins(const LineShape& line, const ScriptProfile& script) {
  const int ascent = (script.cased ? line.inferred_ascent : line.ascent) * Baseline::one;
  const int least_descent =
      percent_of(ascent, script.square ? square_descent_percent : descent_percent);
  const int descent = std::max(line.descent * Baseline::one, least_descent);
  const int height = ascent + descent;
  const int side = percent_of(height, side_percent) / Baseline::one + 1;
  return {.left = line.box.left - side,
          .right = line.box.right + side,
          .above = ascent + percent_of(height, top_percent),
          .below = descent + percent_of(height, bottom_percent),
          .blur_percent = height > least_height_to_blur * Baseline::one ? blur_percent : 100};
}

}  // namespace

LineCrop crop_of(const LineRequest& request, const ScriptProfile& script) {
  const LineShape& line = request.line->shape();
  const StripVariant& variant = request.variant;
  const LineCrop tight = tight_crop(line);
  LineCrop crop =
      request.context->options.layout == LayoutMode::raw_line ? tight : with_margins(line, script);
  if (variant.upside_down) {
    // What was measured as the baseline may be the top of the small letters, so centre the ink.
    crop.above = tight.above + line.height() * Baseline::one / 8;
    crop.below = tight.below + line.height() * Baseline::one / 8;
  }
  const int growth = percent_of(crop.above + crop.below, variant.frame - 100) / 2;
  const int left = std::max(crop.left, request.left);
  return {left,
          std::max(std::min(crop.right, request.right), left + 1),
          crop.above + growth,
          crop.below + growth,
          variant.stretch,
          percent_of(crop.blur_percent, variant.blur)};
}

NormalisedLine draw_strip(const LineRequest& request, const LineCrop& crop, int height) {
  const StageContext stage = request.context->for_stage();
  Plane pixels = cut_line(stage.kernels, *request.line->source, request.line->index, crop, height);
  if (request.variant.upside_down) pixels = turned(stage, pixels, 2);
  const int64_t pitch = request.line->source->rules.comb_pitch(request.line->shape().box);
  return normalise_line(stage.kernels, std::move(pixels), request.variant.weight,
                        int(pitch * crop.columns(height) / (crop.right - crop.left)));
}

}  // namespace recto
