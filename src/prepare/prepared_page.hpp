// A page that is ready for its lines to be found: dark on light, nearly deskewed, and thresholded.
#pragma once

#include <optional>

#include "base/transform.hpp"
#include "image/raster.hpp"
#include "prepare/cells.hpp"
#include "prepare/components.hpp"
#include "prepare/repaint.hpp"
#include "prepare/rules.hpp"

namespace recto {

// A grey image, and the turning, cropping and scaling that made it from the stored raster.
struct OrientedImage {
  GreyImage grey;
  Transform from_raster;
  int quarter_turns = 0;  // Clockwise, after mirroring.
  bool mirrored = false;
  bool bilevel = false;
  int tilt = 0;  // The clockwise skew that has been taken out, in thousandths of a degree.
};

struct PrepareOptions {
  bool may_turn = true;  // By a quarter, if the lines run down the page.
  bool joined_script =
      false;  // Words may hold a long horizontal stroke, as in Arabic and Devanagari.
  bool square_script = false;  // Characters are made of several pieces, as in Chinese.
};

struct PreparedPage {
  OrientedImage image;
  Light light;
  Components ink;  // Without the rules and the texture.
  Rules rules;
  Runs texture;
  bool square_script = false;
  bool turned = false;  // Its lines ran down the page. It may now be upside down.
  int text_size = 0;    // About the height of a small letter; 0 if there is no text.
  int skew = 0;         // What is left in the image, in thousandths of a degree.
};

// Whether the tags say that the pixels are far from square, as those of a fax are.
bool has_oblong_pixels(const Raster& raster);

// Whether a map from the stored raster, such as Page::upright, makes such pixels square.
bool squares_pixels(const Transform& map);

// The raster as a viewer shows it, in grey. It may borrow from `raster`. Oblong pixels are made
// square if `use_resolution`.
OrientedImage oriented_image(const StageContext& context, const Raster& raster,
                             const std::optional<Box>& region, bool use_resolution = true);

// Only an image that has not been turned may be mirrored.
OrientedImage turned(const StageContext& context, const OrientedImage& image, int quarters,
                     bool mirror = false);
OrientedImage cropped(const OrientedImage& image, const Box& box);

// The same geometry, with other pixels.
OrientedImage redrawn(const OrientedImage& image, Plane pixels);

PreparedPage prepare_page(const StageContext& context, OrientedImage image,
                          const PrepareOptions& options);

}  // namespace recto
