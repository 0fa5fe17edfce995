// Cuts a line from the sheet as the network was trained to see it: level, evenly lit, at the
// model's height, and without rules or the ink of other lines.
#pragma once

#include "segment/lines.hpp"

namespace recto {

// Which pixels, and how they are drawn.
struct LineCrop {
  int left = 0;  // Columns of the sheet, which may lie outside it.
  int right = 0;
  int above = 0;  // From the baseline, in Baseline's fractions of a pixel.
  int below = 0;
  int stretch_percent = 100;  // Of the width.
  int blur_percent = 100;

  [[nodiscard]] int columns(int height) const;
};

Plane cut_line(const ImageKernels& kernels, const PreparedPage& sheet, const Lines& lines,
               int index, const LineCrop& cut, int height);

}  // namespace recto
