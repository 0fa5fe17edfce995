// A page that is ready for its lines to be found: dark on light, nearly deskewed, and thresholded.
#pragma once

#include <memory>
#include <optional>

#include "base/mesh.hpp"
#include "image/raster.hpp"
#include "prepare/cells.hpp"
#include "prepare/components.hpp"
#include "prepare/rules.hpp"

namespace recto {

// A page's pixels. Most pages are read straight from the decoder's, so they are copied only if
// they have to be changed.
class GreyImage {
 public:
  GreyImage() = default;
  // `borrowed` outlives this.
  explicit GreyImage(const Plane* borrowed) : borrowed_(borrowed) {}
  explicit GreyImage(Plane owned) : owned_(std::move(owned)) {}

  const Plane& operator*() const { return borrowed_ != nullptr ? *borrowed_ : owned_; }
  const Plane* operator->() const { return &**this; }

  Plane& edit() {
    if (borrowed_ != nullptr) owned_ = borrowed_->copy();
    borrowed_ = nullptr;
    return owned_;
  }

 private:
  const Plane* borrowed_ = nullptr;
  Plane owned_;
};

// A grey image, and the turning, cropping and scaling that made it from the stored raster.
struct OrientedImage {
  static constexpr int zoom_one = 1 << 12;

  GreyImage grey;
  Transform from_raster;
  int quarter_turns = 0;  // Clockwise, after mirroring.
  bool mirrored = false;
  int tilt = 0;         // The clockwise skew that has been taken out, in thousandths of a degree.
  int zoom = zoom_one;  // How much it has been enlarged.
  // Set if it has been flattened. `from_raster` is then only an approximation.
  std::shared_ptr<const Mesh> mesh{};

  [[nodiscard]] int unzoomed(int length) const {
    return int(divide_rounding(int64_t{length} * zoom_one, zoom));
  }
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
  Components ink;  // Without the rules.
  Rules rules;
  bool square_script = false;
  bool joined_script = false;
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
OrientedImage enlarged(const StageContext& context, const OrientedImage& image, int factor);

// The same geometry, with other pixels.
OrientedImage redrawn(const OrientedImage& image, Plane pixels);

PreparedPage prepare_page(const StageContext& context, OrientedImage image,
                          const PrepareOptions& options);

}  // namespace recto
