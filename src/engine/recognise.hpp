// Lines to words: cuts strips, and sends them through the network and the decoder in batches.
#pragma once

#include <span>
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
  bool inverted = false;
};

LineRequest request_for(const PageWork& work, const Attempt& attempt, int line);

// A reading for each request, by all the engine's languages. The requests may be for several
// pages; those of a page that has been stopped come back empty, and its watch says why.
std::vector<Reading> recognise(std::span<const LineRequest> requests);

// By one language only.
std::vector<Reading> recognise(std::span<const LineRequest> requests, int language);

}  // namespace recto
