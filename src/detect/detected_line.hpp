// A line of text as the detector sees it: a band of any direction, which may bend.
#pragma once

#include <vector>

#include "base/geometry.hpp"

namespace recto {

struct DetectedLine {
  static constexpr int one = 16;  // Positions and heights are in 1/16ths of a pixel.

  struct Knot {
    Point centre;    // Half way between the baseline and the top of the capitals.
    int height = 0;  // From the baseline to the top of the capitals, at right angles to the line.

    [[nodiscard]] Point pixel() const { return {centre.x / one, centre.y / one}; }
  };

  // Two or more, a few heights apart, from one end of the ink to the other. They run from left to
  // right for a reader who holds the line the way up that the detector takes to be right.
  std::vector<Knot> knots;
  int height = 0;   // The median along the line.
  int score = 0;    // How sure it is that this is text, in percent.
  int light = 0;    // How sure that the letters are lighter than their ground or outline, likewise.
  int upright = 0;  // How sure of the way up, from 50 to 100.
};

}  // namespace recto
