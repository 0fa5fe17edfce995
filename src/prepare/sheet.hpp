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
struct View {
  Grey grey;
  Transform from_raster;
  int quarter_turns = 0;  // Clockwise, after mirroring.
  bool mirrored = false;
  bool bilevel = false;
  int tilt = 0;  // The clockwise skew that has been taken out, in thousandths of a degree.
};

struct SheetOptions {
  bool may_turn = true;        // Lay the lines level whatever their angle.
  bool joined_script = false;  // Words may hold a long level stroke, as in Arabic and Devanagari.
  bool square_script = false;  // Characters are made of several pieces, as in Chinese.
};

struct Sheet {
  View view;
  Light light{};
  Components ink{};  // Without the rules and the texture.
  Rules rules{};
  Runs texture{};
  bool square_script = false;
  int text_size = 0;
  int skew = 0;  // What is left, in thousandths of a degree.
};

// The raster as a viewer shows it, in grey, with square pixels. It may borrow from `raster`.
View view_of(const StageContext& context, const Raster& raster, const std::optional<Box>& region);

View turned(const StageContext& context, const View& view, int quarters);
View cropped(const View& view, const Box& box);

// With other pixels in the same places.
View redrawn(const View& view, Plane pixels);

Sheet prepare_sheet(const StageContext& context, View view, const SheetOptions& options);

}  // namespace recto
