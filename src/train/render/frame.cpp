#include "train/render/frame.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "train/render/choice.hpp"

namespace recto::train {
namespace {

// The engine's crop: room for descenders as a share of the ascent, and margins as shares of the
// sum.
constexpr float least_descent = 0.27F;
constexpr float top_margin = 0.17F;
constexpr float bottom_margin = 0.19F;
constexpr float side_margin = 0.2F;

// In ems.
constexpr float usual_ascent = 0.68F;
constexpr float usual_x_height = 0.46F;

int rounded(float value) { return int(std::floor(value + 0.5F)); }

}  // namespace

Frame frame_around(std::span<const PlacedGlyph> glyphs, const TypeSettings& settings,
                   Random& random) {
  GlyphBounds ink = glyphs[0].bounds();
  std::vector<float> tops;
  for (const PlacedGlyph& glyph : glyphs) {
    const GlyphBounds next = glyph.bounds();
    ink = {std::min(ink.left, next.left), std::max(ink.right, next.right),
           std::min(ink.bottom, next.bottom), std::max(ink.top, next.top)};
    tops.push_back(next.top);
  }
  // Accents and brackets do not count. A line without ascenders mostly gets its neighbours' ascent.
  std::ranges::sort(tops);
  const float least_ascent = random.chance(0.85F) ? usual_ascent : usual_x_height;
  const float ascent = std::max(tops[tops.size() * 9 / 10], least_ascent * settings.em);
  const float descent = std::max(-ink.bottom, least_descent * ascent);
  const float height = ascent + descent;

  float above = ascent + height * (top_margin + random.within(0.06F));
  float below = descent + height * (bottom_margin + random.within(0.06F));
  if (settings.loose_frame) {
    above += height * random.between(-0.1F, 0.12F);
    below = std::max(below + height * random.between(-0.22F, 0.1F), -ink.bottom);
  } else if (random.chance(0.08F)) {
    above = ascent + height * random.between(0, 0.1F);
    below = random.chance(0.5F) ? std::max(-ink.bottom, 0.0F) : descent;
    below += height * random.between(0, 0.1F);
  } else if (random.chance(0.06F)) {
    above += height * random.between(0, 0.25F);
    below += height * random.between(0, 0.25F);
  }
  above = std::max(above, ink.top - 0.02F * settings.em);
  const auto side = [&] {
    const float share =
        random.chance(0.88F) ? side_margin + random.within(0.08F) : skewed(0, 2.5F, random);
    return share * height * settings.stretch + 1;
  };

  Frame frame;
  frame.origin = side() - ink.left;
  frame.baseline = above;
  if (settings.hinting >= Hinting::full) frame.origin = float(rounded(frame.origin));
  if (settings.hinting >= Hinting::vertical) frame.baseline = std::ceil(above - 0.2F);
  frame.size = {rounded(frame.origin + ink.right + side()), rounded(frame.baseline + below + 0.3F)};
  frame.ink = {rounded(frame.origin + ink.left), rounded(frame.baseline - ascent),
               rounded(frame.origin + ink.right), rounded(frame.baseline + descent)};
  return frame;
}

}  // namespace recto::train
