// Draws a requested line for the network, and maps what was read in it back to the sheet.
#pragma once

#include <vector>

#include "engine/attempt.hpp"

namespace recto {

struct LineRequest {
  const PageWork* work = nullptr;
  const Attempt* attempt = nullptr;
  int line = 0;
  Cut cut;
  int weight_percent = 0;    // Makes strokes bolder, or if negative lighter.
  bool upside_down = false;  // The reading is then only good for its confidence.
};

LineRequest request_for(const PageWork& work, const Attempt& attempt, int line);

// A stretch of a strip with no ink.
struct Blank {
  int left = 0;  // Columns of the strip.
  int right = 0;
  int removed = 0;  // Columns that were taken out of its middle.
};

struct DrawnLine {
  Strip strip;
  std::vector<Blank> blanks;
  int full_width = 0;  // Before any columns were taken out.
};

DrawnLine draw_line(const LineRequest& request, int height);

// Checks a reading against the ink, and puts its columns in the sheet's.
void fit_to_sheet(Reading& reading, const DrawnLine& drawn, const LineRequest& request);

}  // namespace recto
