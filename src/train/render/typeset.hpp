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
  float weight = 0;          // Added to the width of strokes.
  float x_height = 1;        // Times the font's own. The height of capitals stays.
  float descent = 1;         // Likewise.
  float jitter = 0;          // Of each glyph's place.
  float wobble = 0;          // The most that a glyph's size and slant differ, as in handwriting.
  float unevenness = 0;      // The most that a glyph's ink is lighter, from 0 to 1.
  float clogging = 0;        // The most that a glyph's strokes are wider.
  float curvature = 0;       // The most that the baseline strays.
  float fixed_pitch = 0;     // The chance that any font is set as if it were fixed-width.
  bool may_track = true;     // Space the letters out, or close them up.
  bool loose_frame = false;  // The line's height is only roughly known, as in a scene.
};

// Lengths are in pixels from the start of the baseline. Y grows upwards.
struct PlacedGlyph {
  const Font* font = nullptr;
  uint32_t id = 0;
  float x = 0;
  float y = 0;
  float em = 0;
  float stretch = 1;
  float narrowing = 1;  // A further stretch, after hinting.
  float x_height = 1;
  float descent = 1;
  float slant = 0;
  float emboldening = 0;
  float spread = 0;  // Widens the strokes like emboldening, but in both directions.
  float density = 1;
  bool starts_word = false;

  // Where `x_height` and `descent` move a point that is `height` ems above the baseline.
  [[nodiscard]] float reshaped(float height) const;
  [[nodiscard]] GlyphBounds bounds() const;
};

// Latin, Greek, Cyrillic, Armenian and signs. Letters of other scripts may have to join.
inline bool stands_alone(char32_t code) {
  return code < 0x590 || (code >= 0x1E00 && code < 0x2E80);
}

// The glyphs that have ink, from left to right. Empty if shaping asked for one that a font lacks.
std::vector<PlacedGlyph> typeset(std::u32string_view text, std::span<const CharacterStyle> styles,
                                 const TypeSettings& settings, Random& random);

}  // namespace recto::train
