// What JPEG compression does to a grey image, without making the file.
#pragma once

#include "base/geometry.hpp"
#include "base/plane.hpp"

namespace recto::train {

// `step` is that of the lowest frequencies' quantiser: 3 is about quality 90, and 16 about 40.
// `phase` is how far the first block starts outside the image, from 0 to 7.
void add_jpeg_artefacts(Plane& pixels, float step, Point phase);

}  // namespace recto::train
