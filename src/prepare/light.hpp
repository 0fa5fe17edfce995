// Tells ink from paper under uneven light. Text is taken to be darker than its background.
#pragma once

#include "prepare/cells.hpp"

namespace recto {

struct Light {
  Plane paper;       // For each cell, how light it would be with no ink.
  Plane thresholds;  // For each cell, the level under which a pixel is ink.
  Plane darkest;     // For each cell.
  int contrast = 0;  // How much darker than paper the page's ink is, where 255 is black on white.
};

Light measure_light(const StageContext& context, const Cells& cells);

// The level of the page's well-lit paper.
int brightest_paper(const StageContext& context, const Plane& cells);

}  // namespace recto
