// Styled text to glyphs at their places.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "train/learn/random.hpp"
#include "train/render/styles.hpp"

namespace recto::train {

enum class Hinting : uint8_t {
  none,
  vertical,
  full,    // On whole pixels, with grey edges.
  bitmap,  // On whole pixels, in black and white.
};

// How a line is printed. Lengths are in ems.
struct TypeSettings {
  float em = 24;      // In pixels.
  float stretch = 1;  // Of the width.
  Hinting hinting = Hinting::none;
  float slant = 0;
  float jitter = 0;       // Of each glyph's place.
  float unevenness = 0;   // The most that a glyph's ink is lighter, from 0 to 1.
  float clogging = 0;     // The most that a glyph's strokes are wider.
  float curvature = 0;    // The most that the baseline strays.
  bool may_track = true;  // Space the letters out, or close them up.
};

// Lengths are in pixels from the start of the baseline. Y grows upwards.
struct PlacedGlyph {
  const Font* font = nullptr;
  uint32_t id = 0;
  float x = 0;
  float y = 0;
  float em = 0;
  float stretch = 1;
  float slant = 0;
  float emboldening = 0;
  float spread = 0;  // Widens the strokes like emboldening, but in both directions.
  float density = 1;
  bool starts_word = false;

  [[nodiscard]] GlyphBounds bounds() const;
};

// The glyphs that have ink, from left to right. Empty if shaping asked for one that a font lacks.
std::vector<PlacedGlyph> typeset(std::u32string_view text, std::span<const CharacterStyle> styles,
                                 const TypeSettings& settings, Random& random);

}  // namespace recto::train
