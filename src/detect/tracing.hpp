// The network's map -> lines.
#pragma once

#include <vector>

#include "base/deadline.hpp"
#include "detect/detected_line.hpp"
#include "kernels/grid.hpp"

namespace recto {

// Each cell on the core of a line points to a place on its middle. Neighbours that point to the
// same curve make one line, so lines stay apart even where their cores touch.
std::vector<DetectedLine> trace_lines(const CellGrid& map, const Deadline& deadline);

}  // namespace recto
