// Turns light text on a dark ground into dark text on a light one.
#pragma once

#include "prepare/cells.hpp"
#include "prepare/grey.hpp"

namespace recto {

// Whether most of the page's marks are lighter than their ground.
bool is_reversed(const Plane& image, const Cells& cells);

void invert(Plane& image);

// Repaints bars and panels that carry light text. Returns whether it found any.
bool repaint_panels(const Workbench& bench, const Cells& cells, Grey& image);

}  // namespace recto
