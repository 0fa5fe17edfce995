// A line of text as the network takes it, in reading and in training alike.
#pragma once

#include <vector>

#include "base/plane.hpp"
#include "kernels/image_kernels.hpp"

namespace recto {

struct Strip {
  Plane pixels;  // Of the model's height, dark on light.
  // These two levels map to -1 and +1, and those beyond them saturate. Ground that is at least
  // `white` costs less to read than ground that is nearly so.
  int black = 0;
  int white = 255;
};

// Columns of a strip that have no ink.
struct Blank {
  int left = 0;
  int right = 0;
  int removed = 0;  // The columns that were taken out of its middle.
};

struct NormalisedLine {
  Strip strip;
  std::vector<Blank> blanks;  // From left to right.
  Point full_size;            // Before they were narrowed.
};

// Measures the contrast of a line that has the model's height, and narrows its wide gaps and
// margins, which Tesseract's models never saw and read marks into. `weight_percent` makes strokes
// bolder, or if negative lighter. Letters in boxes of `comb_pitch` columns are moved together.
NormalisedLine normalise_line(const ImageKernels& kernels, Plane pixels, int weight_percent = 0,
                              int comb_pitch = 0);

}  // namespace recto
