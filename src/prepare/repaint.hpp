// Repaints a page so that all its text is dark on a plain light background.
#pragma once

#include <utility>

#include "image/raster.hpp"
#include "prepare/cells.hpp"
#include "prepare/components.hpp"

namespace recto {

// A page's pixels. Most pages are read straight from the decoder's, so they are copied only if
// something has to be repainted.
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

// The raster's brightness, with text that differs from its background mainly in colour repainted.
GreyImage to_grey(const StageContext& context, const Raster& raster);

// Whether most of the page's marks are lighter than their background.
bool is_reversed(const Plane& image, const Cells& cells);

void invert(Plane& image);

// Repaints bars and panels that carry light text. `dark` is the image under a plain threshold.
// Returns whether it found any.
bool repaint_panels(const Deadline& deadline, const Components& dark, GreyImage& image);

// Smooths halftone screens and heavy speckle to an even tint. Returns whether it found any.
bool smooth_screens(const StageContext& context, const Cells& cells, const Components& dark,
                    GreyImage& image);

}  // namespace recto
