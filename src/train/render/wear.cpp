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
  if (random.chance(0.2F)) sharpen(canvas, random.between(0.2F, 0.8F));
  const int paper = 255 - int(skewed(0, 40, random));
  return canvas.to_plane(paper, int(skewed(0, 110, random)));
}

Plane scanned(Canvas& canvas, float em, float damage, Random& random) {
  add_specks(canvas, em, random);
  add_streaks(canvas, random);
  if (!random.chance(em > 19 ? 0.6F : 0.1F)) return in_grey(canvas, damage, random);
  binarise(canvas, damage, random);
  if (em > 19 && random.chance(0.25F)) {  // An archive has reduced it, to as little as 90 dpi.
    const float spread = em * random.between(0.02F, 0.042F);
    blur(canvas, spread, spread);
  }
  return canvas.to_plane(255, 0);
}

TypeSettings clean_type(Random& random) {
  return {.em = random.between(14, 38), .stretch = any_width(random)};
}

TypeSettings scan_type(Random& random) {
  TypeSettings type{.em = random.between(11, 40), .stretch = any_width(random)};
  if (random.chance(0.3F)) type.jitter = random.between(0, 0.016F);
  if (random.chance(0.3F)) type.unevenness = random.between(0, 0.3F);
  if (random.chance(0.12F)) type.clogging = random.between(0, 0.04F);
  if (random.chance(0.3F)) type.curvature = random.between(0, 0.05F);
  if (random.chance(0.2F)) type.slant = random.within(0.04F);
  return type;
}

WornLine scan(Canvas& canvas, const TypeSettings& type, Random& random) {
  const float damage = random.between(0, std::min(type.em / 24, 1.0F));
  press(canvas, type.em, damage, random);
  return {scanned(canvas, type.em, damage, random)};
}

// Ten-point type has 12.5 pixels an em at 90 dpi. A standard fax has twice as many across.
TypeSettings fax_type(Random& random) {
  return {.em = random.between(12, 19),
          .stretch = random.chance(0.45F) ? 2.0F : 1.0F,
          .curvature = random.between(0, 0.06F)};
}

WornLine fax(Canvas& canvas, const TypeSettings& type, Random& random) {
  const float spread = random.between(0.2F, 0.55F);
  blur(canvas, spread * type.stretch, spread);
  add_specks(canvas, 2 * type.em, random);
  add_streaks(canvas, random);
  binarise(canvas, random.between(0, 0.6F), random);
  if (random.chance(0.4F)) {  // It has been printed and copied, which rounds the steps.
    blur(canvas, 0.6F * type.stretch, 0.5F);
    stretch_levels(canvas, int(random.below(40)), Canvas::full_ink * 3 / 4);
  }
  return {canvas.to_plane(255, 0), 1 / type.stretch};
}

TypeSettings typewriter_type(Random& random) {
  return {.em = random.between(16, 36),
          .stretch = random.between(0.85F, 1.1F),
          .jitter = random.between(0.005F, 0.045F),
          .unevenness = random.between(0.1F, 0.5F),
          .clogging = random.between(0, 0.07F),
          .curvature = random.between(0, 0.03F),
          .may_track = false};
}

WornLine typewriter(Canvas& canvas, const TypeSettings& type, Random& random) {
  const float damage = random.between(0.2F, std::min(type.em / 30, 0.9F));
  vary_ink(canvas, Grain::fine, random.between(0.1F, 0.6F), random);  // The ribbon's weave.
  press(canvas, type.em, damage, random);
  return {scanned(canvas, type.em, damage, random)};
}

TypeSettings till_type(Random& random) {
  return {.em = whole(random.between(12, 22)),
          .stretch = weighted<float>(
              {{1, 30}, {random.between(0.65F, 1), 55}, {random.between(1, 1.7F), 15}}, random),
          .hinting = Hinting::bitmap,
          .may_track = false};
}

// Elements of a thermal head fail, which leaves pale columns, and the print fades in patches.
WornLine till(Canvas& canvas, const TypeSettings& type, Random& random) {
  const Point factor = random.chance(0.12F) ? Point{1, 2} : Point{2, 2};  // Double height.
  Canvas roll = enlarged(canvas, type.stretch < 0.8F ? Point{2, 2} : factor);
  for (int faults = int(skewed(0, 0.04F, random) * float(roll.width())); faults > 0; --faults) {
    const int x = int(random.below(uint32_t(roll.width())));
    roll.fade({x, 0, x + 1, roll.height()}, int(random.below(60)));
  }
  const float damage = random.between(0.1F, 0.9F);
  press(roll, 2 * type.em, damage, random);
  return {scanned(roll, 2 * type.em, damage, random)};
}

TypeSettings dot_matrix_type(Random& random) {
  return {.em = whole(random.between(10, 14)),
          .stretch = random.chance(0.5F) ? 1 : random.between(1, 1.4F),
          .hinting = Hinting::bitmap,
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
  return {scanned(dots, 3 * type.em, damage, random)};
}

TypeSettings screen_type(Random& random) {
  TypeSettings type{.em = random.between(7, random.chance(0.6F) ? 15 : 22)};
  type.hinting = weighted<Hinting>({{Hinting::none, 42},
                                    {Hinting::vertical, 33},
                                    {Hinting::full, 15},
                                    {Hinting::bitmap, type.em >= 11 ? 14U : 0U}},
                                   random);
  if (type.hinting != Hinting::none) type.em = whole(type.em + 0.5F);
  type.may_track = type.em > 11;
  return type;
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
  if (type.em > 9 && random.chance(0.25F)) {  // It has been scaled, and saved as a JPEG.
    const float spread = random.between(0.2F, type.em / 24);
    blur(canvas, spread, spread);
    add_noise(canvas, Grain::fine, random.between(0, 6), random);
  }
  const int paper = 255 - int(skewed(0, 30, random));
  return {canvas.to_plane(paper, int(skewed(0, 120, random)))};
}

TypeSettings photo_type(Random& random) {
  return {.em = random.between(11, 34),
          .stretch = random.between(0.75F, 1.2F),
          .slant = random.within(0.14F),
          .curvature = random.between(0, 0.1F)};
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
  return {canvas.to_plane(paper, int(random.below(60)))};
}

constexpr Wear kinds[] = {
    {"clean", 8, false, clean_type, as_it_is},
    {"scan", 44, true, scan_type, scan},
    {"fax", 10, true, fax_type, fax},
    {"typewriter", 5, true, typewriter_type, typewriter},
    {"till", 3, false, till_type, till},
    {"dot-matrix", 1, false, dot_matrix_type, dot_matrix},
    {"screen", 17, false, screen_type, screen},
    {"photo", 12, true, photo_type, photo},
};

}  // namespace

std::span<const Wear> kinds_of_wear() { return kinds; }

}  // namespace recto::train
