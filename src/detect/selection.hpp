// Most lines are found at several scales. This keeps each once.
#pragma once

#include <vector>

#include "base/deadline.hpp"
#include "detect/detected_line.hpp"

namespace recto {

struct ScaledLine {
  DetectedLine line;    // In the picture's own pixels.
  int seen_height = 0;  // In the pixels that the network saw, and the same fractions of them.
};

// Prefers the scale at which the network judges a line best. The result is in order from the top.
std::vector<DetectedLine> select_lines(std::vector<ScaledLine> found, const Deadline& deadline);

}  // namespace recto
