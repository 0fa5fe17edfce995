// Draws a line for the network.
#pragma once

#include "engine/attempt.hpp"
#include "network/strip.hpp"

namespace recto {

class Progress;

struct LineRequest {
  const PageWork* work = nullptr;
  const Attempt* attempt = nullptr;
  int line = 0;
  LineCrop cut;
  int weight_percent = 0;        // Makes strokes bolder, or if negative lighter.
  bool upside_down = false;      // The reading is then only good for its confidence.
  bool unrestricted = false;     // By the user's lists of characters.
  Progress* progress = nullptr;  // Counts the line once it is read.
};

LineRequest request_for(const PageWork& work, const Attempt& attempt, int line);

Strip draw_line(const LineRequest& request, int height);

}  // namespace recto
