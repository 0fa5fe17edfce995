// Turns light text on a dark background into dark text on a light one.
#pragma once

#include "prepare/cells.hpp"
#include "prepare/components.hpp"
#include "prepare/grey.hpp"

namespace recto {

// Whether most of the page's marks are lighter than their background.
bool is_reversed(const Plane& image, const Cells& cells);

void invert(Plane& image);

// Repaints bars and panels that carry light text. `dark` is the image under a plain threshold.
// Returns whether it found any.
bool repaint_panels(const Deadline& deadline, const Components& dark, GreyImage& image);

}  // namespace recto
