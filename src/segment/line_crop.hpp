// Cuts a line from the page as the network was trained to see it: straight, evenly lit, at the
// model's height, and without rules or the ink of other lines.
#pragma once

#include "segment/lines.hpp"

namespace recto {

// The band around a baseline that becomes a strip, and how it is resampled.
struct LineCrop {
  int left = 0;  // Columns of the page, which may lie outside it.
  int right = 0;
  int above = 0;  // From the baseline, in Baseline's fractions of a pixel.
  int below = 0;
  int stretch_percent = 100;  // Of the width.
  int blur_percent = 100;

  [[nodiscard]] int columns(int height) const;
};

// The whole image as one line, with no search for ink. Training takes its line images so too.
SegmentedPage as_raw_line(const StageContext& context, OrientedImage image);

// The line without any margin.
LineCrop tight_crop(const LineShape& line);

Plane cut_line(const ImageKernels& kernels, const SegmentedPage& page, int index,
               const LineCrop& crop, int height);

}  // namespace recto
