#include "train/render/marks.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "train/render/choice.hpp"

namespace recto::train {
namespace {

int any_x(const Canvas& canvas, Random& random) {
  return int(random.below(uint32_t(canvas.width())));
}
int any_y(const Canvas& canvas, Random& random) {
  return int(random.below(uint32_t(canvas.height())));
}
int any_ink(Random& random) { return int(random.between(0.5F, 1) * Canvas::full_ink); }

// Rows are inked by the share of them that the rule covers. It is dashed if `dash` is not 0.
void draw_rule(Canvas& canvas, int left, int right, float y, float thickness, int dash = 0) {
  for (int row = int(std::floor(y)); float(row) < y + thickness; ++row) {
    const float cover = std::min(y + thickness, float(row + 1)) - std::max(y, float(row));
    const int length = dash == 0 ? right - left : dash;
    for (int x = left; x < right; x += 2 * length) {
      canvas.add_ink({x, row, x + length, row + 1}, int(cover * Canvas::full_ink));
    }
  }
}

struct Spot {
  float x = 0;
  float y = 0;
};

void draw_disc(Canvas& canvas, Spot centre, float radius, int level) {
  const int reach = int(radius) + 2;
  const Box around =
      Box{int(centre.x), int(centre.y), int(centre.x), int(centre.y)}.grown(reach, reach);
  const Box area = intersection(around, canvas.box());
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      const Spot away{float(x) + 0.5F - centre.x, float(y) + 0.5F - centre.y};
      const float inside = radius + 0.5F - std::sqrt(away.x * away.x + away.y * away.y);
      canvas.row(y)[x] = std::max(canvas.row(y)[x], int16_t(std::min(inside, 1.0F) * float(level)));
    }
  }
}

// A quadratic Bézier curve.
void draw_curve(Canvas& canvas, Spot from, Spot via, Spot to, float radius, int level) {
  const int steps = 2 + int(std::abs(via.x - from.x) + std::abs(via.y - from.y) +
                            std::abs(to.x - via.x) + std::abs(to.y - via.y));
  for (int step = 0; step <= steps; ++step) {
    const float t = float(step) / float(steps);
    const float u = 1 - t;
    draw_disc(canvas,
              {u * u * from.x + 2 * u * t * via.x + t * t * to.x,
               u * u * from.y + 2 * u * t * via.y + t * t * to.y},
              radius, level);
  }
}

// It crosses the whole image, as no letter does.
void draw_pen_stroke(Canvas& canvas, float em, int level, Random& random) {
  const auto x = float(any_x(canvas, random));
  const auto height = float(canvas.height());
  const float run = random.within(5 * em);
  const Spot via{x + run / 2 + random.within(2 * em), random.between(0, height)};
  draw_curve(canvas, {x, -2}, via, {x + run, height + 2}, em * random.between(0.015F, 0.05F),
             level);
}

// The columns of the whole line, or of a few of its words.
std::pair<int, int> some_words(const Printing& printing, Random& random) {
  const std::span<const PlacedGlyph> glyphs = printing.glyphs;
  size_t first = 0;
  size_t last = glyphs.size() - 1;
  if (random.chance(0.55F)) {
    last = first = random.below(uint32_t(glyphs.size()));
    while (first > 0 && !glyphs[first].starts_word) --first;
    while (last + 1 < glyphs.size() && (!glyphs[last + 1].starts_word || random.chance(0.5F))) {
      ++last;
    }
  }
  return {int(printing.frame.origin + glyphs[first].bounds().left),
          int(printing.frame.origin + glyphs[last].bounds().right) + 1};
}

// The line's own glyphs in another order, which costs no shaping.
std::vector<PlacedGlyph> scrambled(std::span<const PlacedGlyph> glyphs, size_t most,
                                   Random& random) {
  std::vector<PlacedGlyph> others;
  float pen = 0;
  while (others.size() < std::min(most, glyphs.size())) {
    PlacedGlyph glyph = one_of(glyphs, random);
    const GlyphBounds ink = glyph.bounds();
    glyph.x += pen - ink.left;
    pen += ink.right - ink.left + glyph.em * glyph.stretch * (glyph.starts_word ? 0.4F : 0.06F);
    others.push_back(glyph);
  }
  return others;
}

void draw_neighbour(const Printing& printing, float direction, Random& random) {
  const Frame& frame = printing.frame;
  const float leading = float(frame.ink.height()) * random.between(1, 1.25F);
  // The engine erases what it knows to be of another line, which mostly leaves a few letters.
  const size_t count = random.chance(0.5F) ? printing.glyphs.size() : 1 + random.below(6);
  const float x = count < printing.glyphs.size() ? float(any_x(printing.canvas, random)) : 0;
  printing.rasteriser.draw(scrambled(printing.glyphs, count, random), printing.settings.hinting,
                           {x, frame.baseline + direction * leading}, printing.canvas);
}

void draw_show_through(const Printing& printing, float density, Random& random) {
  const Placement behind{.x = float(printing.canvas.width()),
                         .y = printing.frame.baseline + random.within(0.7F * printing.settings.em),
                         .mirrored = true,
                         .density = density};
  printing.rasteriser.draw(scrambled(printing.glyphs, SIZE_MAX, random), Hinting::none, behind,
                           printing.canvas);
}

void draw_stamp(const Printing& printing, Random& random) {
  Canvas& canvas = printing.canvas;
  const float density = random.between(0.3F, 0.6F);
  const float scale = random.between(1.2F, 2);
  std::vector<PlacedGlyph> letters = scrambled(printing.glyphs, 7, random);
  for (PlacedGlyph& letter : letters) {
    letter.x *= scale;
    letter.em *= scale;
  }
  const float slope =
      random.chance(0.5F) ? random.between(0.25F, 1.2F) : -random.between(0.25F, 1.2F);
  const auto x = float(any_x(canvas, random));
  const float y = slope > 0 ? float(canvas.height()) * 1.4F : 0;
  printing.rasteriser.draw(letters, Hinting::none, {x, y, slope, false, density}, canvas);
  for (int edge = 0; edge < 2; ++edge) {
    draw_pen_stroke(canvas, printing.settings.em, int(density * Canvas::full_ink), random);
  }
}

// A screen of dots at 45 degrees. `tone` gives their radius, in pitches, at each place.
void draw_halftone(Canvas& canvas, float pitch, int level, const auto& tone) {
  for (int row = 0; float(row) * pitch / 2 < float(canvas.height()); ++row) {
    for (int column = 0; float(column) * pitch < float(canvas.width()); ++column) {
      const Spot at{(float(column) + float(row % 2) / 2) * pitch, float(row) * pitch / 2};
      draw_disc(canvas, at, tone(at) * pitch, level);
    }
  }
}

void draw_bar_code(const Printing& printing, Random& random) {
  const int module = 1 + int(random.between(0.03F, 0.12F) * printing.settings.em);
  const Box area =
      printing.frame.ink.grown(0, int(random.below(uint32_t(printing.canvas.height() / 4 + 1))));
  const int rows = random.chance(0.6F) ? area.height() : 2 * module;  // Else a matrix code.
  for (int top = area.top; top < area.bottom; top += rows) {
    for (int x = area.left; x < area.right; x += module * int(1 + random.below(3))) {
      const int width = module * int(1 + random.below(3));
      printing.canvas.add_ink({x, top, x + width, top + rows}, Canvas::full_ink);
      x += width;
    }
  }
}

// The parts of a form's line that nothing was written on: in wide gaps, and after the text.
void draw_blanks(const Printing& printing, float y, float thickness) {
  const Frame& frame = printing.frame;
  int left = frame.ink.left;
  for (const PlacedGlyph& glyph : printing.glyphs) {
    const int right = int(frame.origin + glyph.bounds().left);
    if (float(right - left) > 1.2F * glyph.em * glyph.stretch) {
      draw_rule(printing.canvas, left + 2, right - 1, y, thickness);
    }
    left = int(frame.origin + glyph.bounds().right);
  }
  // A short rule would be an underscore.
  const int end = printing.canvas.width();
  if (float(end - left) > printing.settings.em * printing.settings.stretch) {
    draw_rule(printing.canvas, left + 1, end, y, thickness);
  }
}

// `ruled` is how many times likelier rules are than in most print.
void add_typographic_marks(const Printing& printing, float ruled, Random& random) {
  Canvas& canvas = printing.canvas;
  const Frame& frame = printing.frame;
  const float em = printing.settings.em;
  const bool on_grid = printing.settings.hinting != Hinting::none;
  const float thickness = std::max(em * random.between(0.035F, 0.08F), on_grid ? 1 : 0.7F);
  const auto row_at = [&](float highest, float lowest) {
    const float y = frame.baseline + em * random.between(highest, lowest);
    return on_grid ? std::floor(y + 0.5F) : y;
  };

  const int dash = random.chance(0.7F) ? 0 : 1 + int(em * random.between(0.03F, 0.2F));
  if (random.chance(0.035F * ruled)) {
    const auto [left, right] = some_words(printing, random);
    draw_rule(canvas, left, right, row_at(0.03F, 0.2F), thickness);
  } else if (random.chance(0.012F)) {
    const auto [left, right] = some_words(printing, random);
    draw_rule(canvas, left, right, row_at(-0.34F, -0.24F), thickness);
  } else if (random.chance(0.02F * ruled)) {  // The line of a form.
    const int left = random.chance(0.6F) ? 0 : some_words(printing, random).first;
    draw_rule(canvas, left, canvas.width(), row_at(-0.08F, 0.35F), thickness, dash);
  } else if (random.chance(ruled > 1 ? 0.2F : 0.01F) && printing.glyphs.size() > 3) {
    draw_blanks(printing, row_at(-0.04F, 0.12F), thickness);
  } else if (random.chance(0.03F * ruled) && em > 16) {  // A rule that the engine has erased.
    const float y = row_at(-0.02F, 0.16F);
    // It leaves pieces, mostly where letters touch.
    for (int pieces = int(random.below(4)); pieces > 0; --pieces) {
      const int x = any_x(canvas, random);
      draw_rule(canvas, x, x + int(em * skewed(0.1F, 1.5F, random)), y - thickness / 2, thickness);
    }
    canvas.fade({0, int(y), canvas.width(), int(y + thickness) + 2}, int(skewed(0, 50, random)));
  }
  if (random.chance(0.012F * ruled)) {
    draw_rule(canvas, 0, canvas.width(), random.between(0, 0.7F) * float(frame.ink.top), thickness);
  }
  for (const int x :
       {frame.ink.left / 4, canvas.width() - 1 - (canvas.width() - frame.ink.right) / 3}) {
    const Box upright_rule{x, 0, x + std::max(int(thickness), 1), canvas.height()};
    if (random.chance(0.01F * ruled)) canvas.add_ink(upright_rule, any_ink(random));
  }
  if (random.chance(0.12F)) {
    if (random.chance(0.7F)) draw_neighbour(printing, -1, random);
    if (random.chance(0.7F)) draw_neighbour(printing, 1, random);
  }
}

// The engine gives a piece of a broken letter to the next line now and then.
void lose_descender(const Printing& printing, Random& random) {
  const GlyphBounds ink = one_of(printing.glyphs, random).bounds();
  const Frame& frame = printing.frame;
  const int top = int(frame.baseline + printing.settings.em * random.between(0, 0.08F));
  printing.canvas.fade({int(frame.origin + ink.left), top, int(frame.origin + ink.right) + 1,
                        printing.canvas.height()},
                       0);
}

void add_paper_marks(const Printing& printing, Random& random) {
  const float em = printing.settings.em;
  if (printing.glyphs.size() > 20 && random.chance(0.15F)) lose_descender(printing, random);
  if (random.chance(0.025F)) draw_show_through(printing, random.between(0.08F, 0.26F), random);
  if (random.chance(0.012F)) draw_stamp(printing, random);
  if (random.chance(0.015F)) draw_pen_stroke(printing.canvas, em, any_ink(random), random);
  if (random.chance(0.015F) && em > 20) {
    const float tone = random.between(0.08F, 0.16F);
    const float pitch = random.between(3.5F, em / 4);
    draw_halftone(printing.canvas, pitch, any_ink(random), [&](Spot /*at*/) { return tone; });
  }
}

void draw_upside_down(const Printing& printing) {
  Canvas& canvas = printing.canvas;
  Canvas upright(canvas.width(), canvas.height());
  printing.rasteriser.draw(printing.glyphs, printing.settings.hinting,
                           {printing.frame.origin, printing.frame.baseline}, upright);
  for (int y = 0; y < canvas.height(); ++y) {
    std::reverse_copy(upright.row(y), upright.row(y) + canvas.width(),
                      canvas.row(canvas.height() - 1 - y));
  }
}

// A tint that has been dithered: rings or checks in a square lattice, which look like 0 or 8.
void draw_dither(const Printing& printing, Random& random) {
  const Box area = printing.frame.ink.grown(0, int(random.below(4)));
  const int rows = 1 + int(random.below(4));
  const int pitch = std::max(area.height() / (rows + 1), 3);
  const int thickness = std::max(pitch / 3, 1);
  const bool staggered = random.chance(0.5F);
  for (int row = 0, y = area.top; y < area.bottom; ++row, y += pitch) {
    printing.canvas.add_ink({area.left, y, area.right, y + thickness}, Canvas::full_ink);
    for (int x = area.left + (staggered ? row % 2 * pitch / 2 : 0); x < area.right; x += pitch)
      printing.canvas.add_ink({x, y, x + thickness, std::min(y + pitch, area.bottom)},
                              Canvas::full_ink);
  }
}

// A signature, or a loop of a note in the margin.
void draw_scribble(Canvas& canvas, float em, int level, Random& random) {
  const auto height = float(canvas.height());
  const float radius = em * random.between(0.015F, 0.05F);
  Spot from{0, random.between(0, height)};
  Spot via{random.between(0, em), random.between(0, height)};
  while (from.x < float(canvas.width())) {
    const Spot next{via.x + em * random.between(-0.7F, 1.5F), height * random.between(-0.3F, 1.3F)};
    const Spot to{(via.x + next.x) / 2, (via.y + next.y) / 2};
    draw_curve(canvas, from, via, to, radius, level);
    from = to;
    via = next;
  }
}

// A row of hyphens or equals signs, as tills and typists make them.
void draw_separator(const Printing& printing, Random& random) {
  const float em = printing.settings.em;
  const int dash = 1 + int(em * random.between(0.05F, 0.35F));
  const float y = printing.frame.baseline - em * random.between(0.2F, 0.5F);
  const float thickness = 1 + em * random.between(0, 0.06F);
  for (int row = int(random.below(2)); row >= 0; --row) {
    draw_rule(printing.canvas, 0, printing.canvas.width(), y + float(row) * em / 5, thickness,
              dash);
  }
}

}  // namespace

void add_marks(const Printing& printing, Ground ground, Random& random) {
  add_typographic_marks(printing, ground == Ground::form ? 3.5F : 1, random);
  if (ground != Ground::plain) add_paper_marks(printing, random);
}

// They stay smaller than a full stop.
void add_specks(Canvas& canvas, float em, Random& random) {
  if (!random.chance(0.15F)) return;
  const int count = 1 + int(skewed(0, 2.5F, random) * float(canvas.width()) / em);
  for (int i = 0; i < count; ++i) {
    const Spot at{float(any_x(canvas, random)), float(any_y(canvas, random))};
    const float radius = em * skewed(0.012F, 0.045F, random);
    draw_disc(canvas, at, radius, any_ink(random));
  }
}

void add_streaks(Canvas& canvas, Random& random) {
  if (random.chance(0.015F)) {
    const int x = any_x(canvas, random);
    const int width = 1 + int(random.below(2));
    canvas.add_ink({x, 0, x + width, canvas.height()}, any_ink(random));
  }
  if (random.chance(0.03F) && canvas.height() > 24) {
    const int y = any_y(canvas, random);
    canvas.fade({0, y, canvas.width(), y + 1}, int(random.below(50)));
  }
}

void draw_non_text(const Printing& printing, Random& random) {
  Canvas& canvas = printing.canvas;
  const float em = printing.settings.em;
  const auto any_spot = [&] {
    return Spot{float(any_x(canvas, random)), float(any_y(canvas, random))};
  };
  const int count = 1 + int(skewed(0.3F, 3, random) * float(canvas.width()) / em);
  const Grain grain = random.chance(0.5F) ? Grain::coarse : Grain::broad;
  const Noise noise(grain, random);
  const int level = any_ink(random);
  // A few characters may well be the same when they are turned, and a few dashes are text.
  const bool is_long = printing.glyphs.size() >= 9;
  switch (random.below(is_long ? 20 : 8)) {
    case 0:
      for (int i = 0; i < count; ++i) {
        const Spot at = any_spot();
        draw_disc(canvas, at, em * skewed(0.02F, 0.16F, random), level);
      }
      break;
    case 1:
      draw_bar_code(printing, random);
      break;
    case 2:
      draw_halftone(canvas, std::max(em * random.between(0.15F, 0.4F), 3.0F), Canvas::full_ink,
                    [&](Spot at) { return 0.22F + float(*noise.at(int(at.x), int(at.y))) / 400; });
      break;
    case 3:  // Part of a photograph.
      canvas.add_ink(canvas.box(), Canvas::full_ink / 3);
      add_noise(canvas, grain, 60, random);
      add_noise(canvas, Grain::medium, random.between(0, 30), random);
      stretch_levels(canvas, int(random.below(100)), level);
      break;
    case 4:  // Part of a drawing.
      for (int i = 0; i < count; i += 3) draw_pen_stroke(canvas, em, any_ink(random), random);
      break;
    case 5:  // The corner of a table.
      for (int i = 0; i < count; i += 8) {
        const int x = any_x(canvas, random);
        canvas.add_ink({x, 0, x + 1 + int(em / 20), canvas.height()}, any_ink(random));
      }
      draw_rule(canvas, 0, canvas.width(), any_spot().y, 1 + em / 20);
      break;
    case 6:
      draw_scribble(canvas, em, level, random);
      break;
    case 7:  // A bar, or the edge of a page. It is longer than any character.
      canvas.add_ink(is_long ? printing.frame.ink.grown(0, -int(random.between(0, em / 4)))
                             : Box{canvas.width() / 3, 0, canvas.width() / 2 + 1, canvas.height()},
                     level);
      break;
    case 8:
      draw_separator(printing, random);
      break;
    case 9:
      draw_show_through(printing, random.between(0.3F, 1), random);
      blur(canvas, em / 30, em / 30);
      break;
    case 10:
    case 11:
      draw_dither(printing, random);
      break;
    default:  // It is the most like text, so it takes the most lines to learn.
      draw_upside_down(printing);
  }
}

}  // namespace recto::train
