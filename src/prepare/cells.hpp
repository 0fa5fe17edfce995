// A reduced page: the extremes of each cell of 8 x 8 pixels. Light and contrast are judged on
// these, at a sixty-fourth of the cost.
#pragma once

#include "base/plane.hpp"
#include "prepare/runs.hpp"
#include "prepare/stage_context.hpp"

namespace recto {

inline Box pixels_of(const Box& cells, int side = cell_size) {
  return {cells.left * side, cells.top * side, cells.right * side, cells.bottom * side};
}

inline Box cells_of(const Box& pixels) {
  return {pixels.left / cell_size, pixels.top / cell_size, divide_up(pixels.right, cell_size),
          divide_up(pixels.bottom, cell_size)};
}

struct Cells {
  Plane darkest;
  Plane lightest;
  // The background: the greater mean of two of its rows. Unlike the lightest pixel, it is not
  // raised by grain or by the halo that scanners put around letters.
  Plane ground;
};

Cells summarise(const StageContext& context, const Plane& image);

// Of every `step`th pixel of every `step`th row.
Histogram levels_of(const StageContext& context, const Plane& image, int step);

// The extreme within `radius` cells, along both axes.
Plane lightest_near(const ImageKernels& kernels, const Plane& cells, int radius);
Plane darkest_near(const ImageKernels& kernels, const Plane& cells, int radius);

// The pixels of `image` that are darker than their cell of `thresholds`.
Runs darker_than(const StageContext& context, const Plane& image, const Plane& thresholds);

// The places in an image of `size` where holds(x, y). For small images only: it asks about each in
// turn.
template <typename Test>
Runs runs_where(Point size, const Deadline& deadline, const Test& holds) {
  Runs runs(deadline);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (holds(x, y)) runs.add({x, x + 1});
    }
    runs.end_row();
  }
  return runs;
}

struct Light {
  Plane paper;       // For each cell, how light it would be with no ink.
  Plane thresholds;  // For each cell, the level under which a pixel is ink.
  Plane darkest;     // For each cell.
  Plane flat;        // For each cell, 0 if it has contrast beyond the grain, and otherwise 255.
  int contrast = 0;  // How much darker than paper the page's ink is, where 255 is black on white.
};

Light measure_light(const StageContext& context, const Cells& cells);

// Whether most of the page's marks are lighter than their background.
bool is_reversed(const Plane& image, const Cells& cells);
void invert(Plane& image);

// The level of the page's well-lit paper.
int brightest_paper(const StageContext& context, const Plane& cells);

}  // namespace recto
