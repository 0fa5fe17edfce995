// A page's orientation, script and skew, from a few of its lines.
#pragma once

#include <cstddef>
#include <string>

#include "base/deadline.hpp"
#include "image/raster.hpp"

namespace recto {

class EngineCore;

struct PageOrientation {
  int quarter_turns = 0;  // Clockwise, to set the stored raster upright.
  // In thousandths, on the scale that Tesseract's clients expect: they act on 12 or more. It stays
  // under that unless some language reads the page well one way up and none does another.
  int confidence = 0;
  std::string language;  // The one that read best, or would if it were installed.
  std::string script;    // Its script, as in "Latin" or "Han".
  int script_confidence = 0;
  int skew_millidegrees = 0;  // Clockwise.
  int lines = 0;              // That are shaped like text.
};

// Without `orientation` nothing is read, and only the skew and the lines are found.
PageOrientation detect_orientation(const EngineCore& engine, const Raster& raster,
                                   const Deadline& deadline, bool orientation = true);

}  // namespace recto
