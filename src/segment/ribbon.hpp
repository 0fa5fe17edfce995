// Cuts a line that the detector has found from the colour raster, as a small page of its own.
#pragma once

#include "detect/detected_line.hpp"
#include "prepare/ink_depth.hpp"
#include "segment/lines.hpp"

namespace recto {

// The point at `distance` along the line from its start, and straight on past its ends.
Point point_along(const DetectedLine& line, int distance);
int length_of(const DetectedLine& line);

// What lies between two distances from its start.
DetectedLine part_of(const DetectedLine& line, int from, int to);

// Joins lines that run into each other, whose ribbons would share letters.
std::vector<DetectedLine> joined(std::vector<DetectedLine> lines);

// The page has that one line: level, black on white, and with the baseline and heights of its ink.
// `inside` and `lettering` are as for black_on_white(). If it `may_correct`, a line that proves
// much taller than the detector said is cut again.
SegmentedPage cut_ribbon(const StageContext& context, const Raster& raster, const Box& inside,
                         const DetectedLine& line, Lettering lettering, bool square_script,
                         bool may_correct = true);

}  // namespace recto
