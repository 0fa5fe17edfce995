// A page made ready for layout: dark on light, its lines nearly level, its ink found.
#pragma once

#include <optional>

#include "base/transform.hpp"
#include "image/raster.hpp"
#include "prepare/components.hpp"
#include "prepare/grey.hpp"
#include "prepare/light.hpp"
#include "prepare/rules.hpp"

namespace recto {

// Pixels, and how they came to lie as they do.
struct OrientedImage {
  GreyImage grey;
  Transform from_raster;
  int quarter_turns = 0;  // Clockwise, after mirroring.
  bool mirrored = false;
  bool bilevel = false;
  int tilt = 0;  // The clockwise skew that has been taken out, in thousandths of a degree.
};

struct PrepareOptions {
  bool may_turn = true;        // Lay the lines level whatever their angle.
  bool joined_script = false;  // Words may hold a long level stroke, as in Arabic and Devanagari.
  bool square_script = false;  // Characters are made of several pieces, as in Chinese.
};

struct PreparedPage {
  OrientedImage view;
  Light light{};
  Components ink{};  // Without the rules and the texture.
  Rules rules{};
  Runs texture{};
  bool square_script = false;
  int text_size = 0;
  int skew = 0;  // What is left, in thousandths of a degree.
};

// The raster as a viewer shows it, in grey, with square pixels. It may borrow from `raster`.
OrientedImage oriented_image(const StageContext& context, const Raster& raster,
                             const std::optional<Box>& region);

OrientedImage turned(const StageContext& context, const OrientedImage& view, int quarters);
OrientedImage cropped(const OrientedImage& view, const Box& box);

// With other pixels in the same places.
OrientedImage redrawn(const OrientedImage& view, Plane pixels);

PreparedPage prepare_page(const StageContext& context, OrientedImage view,
                          const PrepareOptions& options);

}  // namespace recto
