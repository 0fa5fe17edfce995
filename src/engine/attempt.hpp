// One way of seeing a page, and what has been read of it so far.
#pragma once

#include <vector>

#include "decode/reading.hpp"
#include "engine/engine.hpp"
#include "engine/options.hpp"
#include "engine/stage_clock.hpp"
#include "layout/cut.hpp"

namespace recto {

// The columns of an attempt's readings are those of its sheet, in these fractions of a pixel.
constexpr int column_one = 16;

// What the main language's script means for finding and cutting lines.
struct ScriptShape {
  bool joined = false;  // Words may hold a long level stroke.
  bool square = false;  // Every character fills the height of the line.
  bool cased = false;   // Lines have an x-height, and ascenders above it.
};

ScriptShape shape_of(const Language& language);

// A model for text that runs down the page. It reads a column turned anticlockwise.
bool is_vertical(const Language& language);

// All that the work on one page has in common.
struct PageWork {
  const Engine& engine;
  const ReadOptions& options;
  const Watch& watch;
  StageClock& clock;

  [[nodiscard]] Workbench bench() const { return {engine.kernels().image, engine.pool(), watch}; }
};

struct Attempt {
  Sheet sheet;
  Lines lines;
  std::vector<Cut> cuts;  // These two have one for each line.
  std::vector<Reading> readings;
  ScriptShape shape;
};

// Prepares the view and finds its lines. They are not yet read.
Attempt lay_out(const PageWork& work, View view, bool may_turn);

}  // namespace recto
