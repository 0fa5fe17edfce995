// One way of seeing a page, and what has been read of it so far.
#pragma once

#include <map>

#include <vector>

#include "decode/reading.hpp"

#include "engine/engine.hpp"
#include "engine/options.hpp"
#include "engine/script.hpp"
#include "engine/stage_clock.hpp"
#include "segment/line_crop.hpp"

namespace recto {

// The columns of an attempt's readings are those of its sheet, in these fractions of a pixel.
constexpr int column_one = 16;

// All that the work on one page has in common.
struct PageWork {
  const EngineCore& engine;
  const ReadOptions& options;
  const Deadline& deadline;
  StageClock& clock;

  [[nodiscard]] StageContext context() const {
    return {engine.kernels().image, engine.pool(), deadline, engine.limits(), engine.accelerator()};
  }
};

struct Attempt {
  Script script;
  PreparedPage sheet;
  Lines lines;
  std::vector<LineCrop> cuts;  // These two have one for each line.
  std::vector<Reading> readings;

  std::map<int, int> initials;  // From a line to the drop capital that starts it.
};

// Whether the mode leaves it to us to find which way up the text is.
inline bool finds_orientation(LayoutMode mode) {
  return mode == LayoutMode::automatic || mode == LayoutMode::column || mode == LayoutMode::sparse;
}

// Prepares the view and finds its lines. They are not yet read. If its text is smaller than
// `least_text_size`, it is left with none.
Attempt lay_out(const PageWork& work, OrientedImage view, bool may_turn, int least_text_size = 0);

}  // namespace recto
