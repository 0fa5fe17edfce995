// A line of text as the network takes it.
#pragma once

#include "base/plane.hpp"

namespace recto {

struct Strip {
  Plane pixels;  // Of the model's height, dark on light.
  // These two levels map to -1 and +1, and those beyond them saturate. Ground that is at least
  // `white` costs less to read than ground that is nearly so.
  int black = 0;
  int white = 255;
};

// Finds the two levels as the models' training did, from the peaks and troughs of the middle row.
Strip with_measured_contrast(Plane pixels);

}  // namespace recto
