// The numbers here are not thresholds but the ranges of what is drawn. Each was widened until the
// worst lines were hard to read, and no further, since a line that lacks a character of its truth
// teaches a model to invent one.
#include "train/render/wear.hpp"

#include <cmath>

#include "train/render/choice.hpp"
#include "train/render/marks.hpp"

namespace recto::train {
namespace {

float whole(float value) { return std::floor(value); }

float any_width(Random& random) {
  return weighted<float>(
      {{1, 50}, {random.between(0.88F, 1.12F), 44}, {random.between(0.7F, 1.35F), 6}}, random);
}

// Each typeface stands for many that are like it.
TypeSettings varied(TypeSettings type, Random& random) {
  if (type.hinting >= Hinting::vertical) return type;
  if (random.chance(0.4F)) type.x_height = random.between(0.88F, 1.14F);
  if (random.chance(0.25F)) type.descent = random.between(0.6F, 1.15F);
  if (random.chance(0.2F)) type.weight = random.between(-0.015F, 0.02F);
  return type;
}

WornLine as_it_is(Canvas& canvas, const TypeSettings& /*type*/, Random& /*random*/) {
  return {canvas.to_plane(255, 0)};
}

// Ink spreads or fails by `damage`, from 0 to 1.
void press(Canvas& canvas, float em, float damage, Random& random) {
  const float spread = 0.3F + em * random.between(0, 0.012F + 0.016F * damage);
  blur(canvas, spread, spread);
  if (damage < 0.1F) return;
  const Grain grain = em > 26 && random.chance(0.5F) ? Grain::coarse : Grain::medium;
  vary_ink(canvas, grain, random.between(0.05F, 0.3F) * damage, random);
  if (random.chance(0.3F)) vary_ink(canvas, Grain::broad, 0.16F * damage, random);
}

// The threshold follows the strokes' darkness, so that thin type breaks up but does not vanish.
void binarise(Canvas& canvas, float damage, Random& random) {
  const auto stroke = float(stroke_level(canvas));
  const float threshold =
      stroke * (0.56F + random.between(-0.32F, 0.26F) * (0.35F + 0.65F * damage));
  add_noise(canvas, Grain::fine, threshold * random.between(0, 0.12F + 0.14F * damage), random);
  stretch_levels(canvas, int(threshold), int(threshold));
}

Plane in_grey(Canvas& canvas, float damage, Random& random) {
  const auto stroke = float(stroke_level(canvas));
  if (random.chance(0.6F)) {
    const float middle = stroke * (0.58F + random.within(0.25F) * damage);
    const float reach = middle * random.between(0.45F, 1);
    stretch_levels(canvas, int(middle - reach), int(middle + reach));
  }
  if (random.chance(0.6F)) {
    const Grain grain = random.chance(0.5F) ? Grain::fine : Grain::medium;
    add_noise(canvas, grain, stroke * skewed(0.01F, 0.1F, random), random);
  }
  if (random.chance(0.15F))
    add_noise(canvas, Grain::broad, stroke * skewed(0, 0.1F, random), random);
  if (random.chance(0.2F)) sharpen(canvas, random.between(0.2F, 0.8F));
  const int paper = 255 - int(skewed(0, 40, random));
  return canvas.to_plane(paper, int(skewed(0, 110, random)));
}

WornLine scanned(Canvas& canvas, float em, float damage, Random& random) {
  add_specks(canvas, em, random);
  add_streaks(canvas, random);
  if (!random.chance(em > 19 ? 0.45F : 0.08F)) {
    return {.pixels = in_grey(canvas, damage, random), .jpeg_chance = 0.3F};
  }
  binarise(canvas, damage, random);
  return {canvas.to_plane(255, 0)};
}

TypeSettings clean_type(Random& random) {
  return varied({.em = random.between(14, 38), .stretch = any_width(random)}, random);
}

TypeSettings scan_type(Random& random) {
  TypeSettings type{.em = random.between(11, 40), .stretch = any_width(random)};
  if (random.chance(0.3F)) type.jitter = random.between(0, 0.016F);
  if (random.chance(0.3F)) type.unevenness = random.between(0, 0.3F);
  if (random.chance(0.12F)) type.clogging = random.between(0, 0.04F);
  if (random.chance(0.3F)) type.curvature = random.between(0, 0.05F);
  if (random.chance(0.2F)) type.slant = random.within(0.04F);
  return varied(type, random);
}

WornLine scan(Canvas& canvas, const TypeSettings& type, Random& random) {
  const float damage = random.between(0, std::min(type.em / 24, 1.0F));
  press(canvas, type.em, damage, random);
  return scanned(canvas, type.em, damage, random);
}

TypeSettings copy_type(Random& random) {
  TypeSettings type{.em = random.between(20, 30),
                    .stretch = any_width(random),
                    .curvature = random.between(0, 0.05F),
                    .fixed_pitch = 0.04F};
  if (random.chance(0.35F)) type.jitter = random.between(0, 0.025F);
  if (random.chance(0.35F)) type.unevenness = random.between(0, 0.35F);
  if (random.chance(0.15F)) type.clogging = random.between(0, 0.05F);
  return varied(type, random);
}

// Each generation of a photocopy rounds the strokes, and makes them heavier or breaks them. An
// archive has then reduced the scan, to as little as 75 dpi.
WornLine copy(Canvas& canvas, const TypeSettings& type, Random& random) {
  const float em = weighted<float>(
      {{random.between(7.5F, 10), 2}, {random.between(10, 14), 5}, {random.between(14, 20), 2}},
      random);
  const float damage = random.between(0.1F, std::min(em / 12, 1.0F));
  press(canvas, type.em, damage, random);
  add_specks(canvas, type.em, random);
  add_streaks(canvas, random);
  binarise(canvas, damage, random);
  if (random.chance(0.4F)) {
    const float across = type.em * random.between(0.02F, 0.04F);
    blur(canvas, across, type.em * random.between(0.02F, 0.04F));
    const int threshold = int(float(stroke_level(canvas)) * random.between(0.3F, 0.6F));
    add_noise(canvas, Grain::medium, float(threshold) * random.between(0, 0.25F), random);
    stretch_levels(canvas, threshold, threshold);
  }
  return {.pixels = canvas.to_plane(255, 0), .resolution = em / type.em, .jpeg_chance = 0.25F};
}

// Ten-point type has 12.5 pixels an em at 90 dpi. A standard fax has twice as many across.
TypeSettings fax_type(Random& random) {
  return {.em = random.between(11, 19),
          .stretch = random.chance(0.65F) ? 2.0F : 1.0F,
          .x_height = random.between(0.94F, 1.08F),
          .curvature = random.between(0, 0.06F)};
}

WornLine fax(Canvas& canvas, const TypeSettings& type, Random& random) {
  const float spread = random.between(0.2F, 0.55F);
  blur(canvas, spread * type.stretch, spread);
  add_specks(canvas, 2 * type.em, random);
  add_streaks(canvas, random);
  binarise(canvas, random.between(0, 0.6F), random);
  if (random.chance(0.4F)) {  // It has been printed and copied, which rounds the steps.
    blur(canvas, 0.5F * type.stretch, 0.45F);
    const int low = int(random.below(40));
    stretch_levels(canvas, low, 110 + int(random.below(90)));
  }
  return {.pixels = canvas.to_plane(255, 0),
          .aspect = 1 / type.stretch,
          .resolution = random.chance(0.55F) ? random.between(0.7F, 0.95F) : 1};
}

TypeSettings typewriter_type(Random& random) {
  return {.em = random.between(16, 36),
          .stretch = random.between(0.85F, 1.1F),
          .x_height = random.between(0.92F, 1.14F),
          .descent = random.between(0.8F, 1.15F),
          .jitter = random.between(0.005F, 0.045F),
          .unevenness = random.between(0.1F, 0.5F),
          .clogging = random.between(0, 0.07F),
          .curvature = random.between(0, 0.03F),
          .fixed_pitch = 1,
          .may_track = false};
}

WornLine typewriter(Canvas& canvas, const TypeSettings& type, Random& random) {
  const float damage = random.between(0.2F, std::min(type.em / 30, 0.9F));
  vary_ink(canvas, Grain::fine, random.between(0.1F, 0.6F), random);  // The ribbon's weave.
  press(canvas, type.em, damage, random);
  return scanned(canvas, type.em, damage, random);
}

// A till has 203 dpi, and letters 17 or 24 dots high, which it may double in width or height.
TypeSettings till_type(Random& random) {
  TypeSettings type{.em = whole(random.between(16, 29)),
                    .stretch = weighted<float>({{1, 35},
                                                {random.between(0.64F, 1), 45},
                                                {random.between(0.48F, 0.68F), 8},
                                                {random.between(1, 1.8F), 12}},
                                               random),
                    .hinting = random.chance(0.45F) ? Hinting::bitmap : Hinting::none,
                    .fixed_pitch = 0.25F,
                    .may_track = false};
  if (type.hinting == Hinting::none) type.weight = random.between(0, 0.02F);
  return varied(type, random);
}

// Elements of a thermal head fail, which leaves pale columns, and the print fades in patches.
WornLine till(Canvas& canvas, const TypeSettings& type, Random& random) {
  if (type.hinting == Hinting::none && random.chance(0.6F)) stretch_levels(canvas, 40, 150);
  if (random.chance(0.4F)) {
    for (int left = int(skewed(0, 0.14F, random) * float(canvas.width())); left > 0; --left) {
      const int x = int(random.below(uint32_t(canvas.width())));
      canvas.fade({x, 0, x + 1, canvas.height()}, int(random.between(5, 70)));
    }
  }
  if (random.chance(0.15F)) {  // A cold head starts each stroke late, so level ones are faint.
    blur(canvas, 0.2F, random.between(0.6F, 1.1F));
    stretch_levels(canvas, int(random.below(50)), Canvas::full_ink);
  }
  if (random.chance(0.4F)) vary_ink(canvas, Grain::fine, random.between(0.1F, 0.6F), random);
  if (random.chance(0.35F)) vary_ink(canvas, Grain::broad, random.between(0.1F, 0.27F), random);
  const float damage = random.between(0, 0.85F);
  press(canvas, type.em, damage, random);
  add_specks(canvas, type.em, random);
  if (random.chance(0.15F)) {
    binarise(canvas, damage / 2, random);
    return {canvas.to_plane(255, 0)};
  }
  return {.pixels = in_grey(canvas, damage, random),
          .resolution = random.chance(0.35F) ? random.between(12 / type.em, 1) : 1,
          .jpeg_chance = 0.5F};
}

TypeSettings dot_matrix_type(Random& random) {
  return {.em = whole(random.between(10, 14)),
          .stretch = random.chance(0.5F) ? 1 : random.between(1, 1.4F),
          .hinting = Hinting::bitmap,
          .fixed_pitch = 0.5F,
          .may_track = false};
}

WornLine dot_matrix(Canvas& canvas, const TypeSettings& type, Random& random) {
  const Point pitch{random.chance(0.5F) ? 2 : 3, 3};
  Canvas dots = dotted(canvas, pitch, random.between(0.7F, 1.3F));
  if (random.chance(0.15F)) {  // A weak pin.
    const int top = int(random.below(uint32_t(canvas.height()))) * pitch.y;
    dots.fade({0, top, dots.width(), top + pitch.y}, 40 + int(random.below(30)));
  }
  const float damage = random.between(0, 0.6F);
  press(dots, 2 * type.em, damage, random);
  WornLine line = scanned(dots, 3 * type.em, damage, random);
  if (random.chance(0.4F)) line.aspect = random.between(0.6F, 1);
  return line;
}

TypeSettings screen_type(Random& random) {
  TypeSettings type{.em = random.between(6.6F, random.chance(0.6F) ? 14 : 24)};
  type.hinting = weighted<Hinting>({{Hinting::none, 42},
                                    {Hinting::vertical, 33},
                                    {Hinting::full, 15},
                                    {Hinting::bitmap, type.em >= 11 ? 14U : 0U}},
                                   random);
  if (type.hinting != Hinting::none) type.em = whole(type.em + 0.5F);
  type.may_track = type.em > 11;
  return type.em > 11 ? varied(type, random) : type;
}

WornLine screen(Canvas& canvas, const TypeSettings& type, Random& random) {
  // In grey, subpixel rendering is a blur across the line.
  if (type.hinting != Hinting::bitmap && random.chance(0.4F)) {
    blur(canvas, random.between(0.3F, 0.5F), 0);
  }
  // Systems differ in their gamma, and light text on a dark ground comes out bolder.
  if (random.chance(0.5F)) {
    const int low = int(skewed(0, 24, random));
    stretch_levels(canvas, low, 255 - int(random.below(90)));
  }
  if (type.em > 9 && random.chance(0.25F)) {  // It has been scaled.
    const float spread = random.between(0.2F, type.em / 24);
    blur(canvas, spread, spread);
  }
  const int paper = 255 - int(skewed(0, 30, random));
  return {.pixels = canvas.to_plane(paper, int(skewed(0, 120, random))), .jpeg_chance = 0.2F};
}

// A page of print that a PDF viewer has drawn at 72 dpi.
TypeSettings thumbnail_type(Random& random) {
  return {.em = random.between(6.5F, 9.5F),
          .stretch = random.chance(0.7F) ? 1 : random.between(0.88F, 1.1F),
          .may_track = false};
}

// A sheet that curls away from the camera has squat and slanted letters.
TypeSettings photo_type(Random& random) {
  const bool is_oblique = random.chance(0.2F);
  return varied({.em = is_oblique ? random.between(8, 18) : random.between(10, 32),
                 .stretch = is_oblique ? random.between(0.9F, 2) : random.between(0.7F, 1.25F),
                 .slant = random.within(is_oblique ? 0.45F : 0.16F),
                 .curvature = random.between(0, 0.12F),
                 .loose_frame = random.chance(0.3F)},
                random);
}

WornLine photo(Canvas& canvas, const TypeSettings& type, Random& random) {
  const float focus = type.em * random.between(0.015F, 0.048F);
  const float shake = random.chance(0.25F) ? type.em * random.between(0, 0.025F) : 0;
  const bool sideways = random.chance(0.5F);
  blur(canvas, focus + (sideways ? shake : 0), focus + (sideways ? 0 : shake));
  const auto stroke = float(stroke_level(canvas));
  vary_ink(canvas, Grain::broad, random.between(0, 0.2F), random);
  add_noise(canvas, Grain::broad, stroke * skewed(0, 0.16F, random), random);  // Shadows.
  const Grain grain = type.em > 20 && random.chance(0.25F) ? Grain::coarse : Grain::medium;
  add_noise(canvas, grain, stroke * skewed(0.01F, 0.1F, random), random);
  if (random.chance(0.5F)) sharpen(canvas, random.between(0.3F, 1));
  const int paper = 235 - int(random.below(50));
  return {.pixels = canvas.to_plane(paper, int(random.below(60))), .jpeg_chance = 0.4F};
}

TypeSettings sign_type(Random& random) {
  TypeSettings type{.em = random.between(18, 34),
                    .stretch = random.between(0.65F, 1.35F),
                    .slant = random.chance(0.4F) ? random.within(0.25F) : 0,
                    .curvature = skewed(0, 0.3F, random),
                    .loose_frame = true};
  if (random.chance(0.15F)) type.wobble = random.between(0, 0.12F);
  return varied(type, random);
}

// Letters with a shadow, sides or an outline, on a ground that has a pattern or a picture.
WornLine sign(Canvas& letters, const TypeSettings& type, Random& random) {
  Canvas board(letters.width(), letters.height());
  for (const Grain grain : {Grain::broad, Grain::coarse}) {
    if (random.chance(0.45F)) add_noise(board, grain, skewed(4, 34, random), random);
  }
  if (random.chance(0.25F)) {  // Shapes with sharp edges.
    Canvas shapes(board.width(), board.height());
    add_noise(shapes, Grain::broad, 60, random);
    stretch_levels(shapes, 20, 28);
    paint(board, shapes, {}, int(random.between(-80, 100)));
  }
  if (random.chance(0.3F)) {
    const float reach = type.em * 0.09F;
    const Point offset{int(random.within(reach + 1)), int(random.between(-1, reach + 1))};
    const int level = int(random.between(-150, 170));
    paint(board, letters, offset, level);
    if (random.chance(0.5F)) blur(board, reach / 2, reach / 2);
  }
  int face = Canvas::full_ink;
  if (random.chance(0.28F)) {
    Canvas outline = letters;
    const float spread = type.em * random.between(0.025F, 0.06F);
    blur(outline, spread, spread);
    stretch_levels(outline, 10, 50);
    const bool hollow = random.chance(0.35F);
    paint(board, outline, {}, hollow ? Canvas::full_ink : int(random.between(-160, 110)));
    if (hollow) face = int(random.between(-40, 150));
  }
  paint(board, letters, {}, face);
  const float focus = type.em * skewed(0.01F, 0.05F, random);
  blur(board, focus, focus);
  if (random.chance(0.5F)) add_noise(board, Grain::medium, skewed(1, 20, random), random);
  const int paper = 235 - int(random.below(70));
  return {.pixels = board.to_plane(paper, int(random.below(60))),
          .resolution = random.chance(0.4F) ? random.between(11 / type.em, 1) : 1,
          .jpeg_chance = 0.4F};
}

TypeSettings pen_type(Random& random) {
  TypeSettings type = copy_type(random);
  type.stretch = random.between(0.8F, 1.4F);
  type.slant = random.between(-0.1F, 0.35F);
  type.jitter = random.between(0.01F, 0.05F);
  type.wobble = random.between(0.03F, 0.16F);
  type.curvature = random.between(0, 0.15F);
  return type;
}

WornLine pen(Canvas& canvas, const TypeSettings& type, Random& random) {
  return random.chance(0.5F) ? copy(canvas, type, random) : scan(canvas, type, random);
}

constexpr Wear kinds[] = {
    {"clean", 8, Ground::plain, clean_type, as_it_is},
    {"scan", 35, Ground::paper, scan_type, scan},
    {"copy", 11, Ground::form, copy_type, copy},
    {"fax", 6, Ground::form, fax_type, fax},
    {"typewriter", 2, Ground::paper, typewriter_type, typewriter},
    {"till", 3, Ground::plain, till_type, till},
    {"dot-matrix", 1, Ground::plain, dot_matrix_type, dot_matrix},
    {"screen", 20, Ground::plain, screen_type, screen},
    {"thumbnail", 0, Ground::plain, thumbnail_type, screen},
    {"photo", 11, Ground::paper, photo_type, photo},
    {"sign", 3, Ground::plain, sign_type, sign},
    {"pen", 0, Ground::form, pen_type, pen},
};

}  // namespace

std::span<const Wear> kinds_of_wear() { return kinds; }

}  // namespace recto::train
