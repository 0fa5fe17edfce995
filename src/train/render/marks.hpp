// Ink that is not the line's text. None of it is in the truth.
#pragma once

#include <span>

#include "train/render/canvas.hpp"
#include "train/render/frame.hpp"
#include "train/render/rasteriser.hpp"

namespace recto::train {

// A line that is being drawn.
struct Printing {
  Canvas& canvas;
  const Frame& frame;
  const TypeSettings& settings;
  std::span<const PlacedGlyph> glyphs;
  Rasteriser& rasteriser;
};

// What a line is printed on.
enum class Ground : uint8_t { plain, paper, form };

// Each of these adds its marks to only some of the lines.

// Underlines, strike-through, the rules of tables and forms, and the edges of neighbouring lines.
// On paper, also stamps, pen strokes, show-through and tinted grounds.
void add_marks(const Printing& printing, Ground ground, Random& random);

// `em` is in pixels.
void add_specks(Canvas& canvas, float em, Random& random);
void add_streaks(Canvas& canvas, Random& random);

// In place of the text: specks, bar codes, halftones, rules, drawings, or print that is
// mirrored or upside down.
void draw_non_text(const Printing& printing, Random& random);

}  // namespace recto::train
