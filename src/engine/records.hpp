// What the stages of reading hand to one another: a record of the page, and one of each line.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "decode/reading.hpp"
#include "engine/engine.hpp"
#include "engine/options.hpp"
#include "engine/progress.hpp"
#include "engine/stage_clock.hpp"
#include "segment/lines.hpp"

namespace recto {

// What every stage is given beside its input, for one page.
struct PageContext {
  explicit PageContext(const EngineCore& core, const ReadOptions& asked = {},
                       const Deadline& end = {}, Progress* listener = nullptr)
      : engine(core), options(asked), deadline(end), progress(listener) {}

  const EngineCore& engine;
  ReadOptions options;
  Deadline deadline;
  Progress* progress;  // May be null.
  mutable StageClock clock;

  [[nodiscard]] StageContext for_stage() const {
    return {engine.kernels().image, engine.pool(), deadline, engine.limits(), engine.accelerator()};
  }
  [[nodiscard]] DetectorContext for_detector() const {
    return {engine.kernels(), engine.pool(), deadline, engine.accelerator()};
  }
  // The part of the raster that is to be read.
  [[nodiscard]] Box inside(const Raster& raster) const {
    return intersection(options.region.value_or(raster.luma.box()), raster.luma.box());
  }
};

// The columns of a line's reading are those of its source, in these fractions of a pixel.
constexpr int column_one = 16;

// A bullet or a raised number at either end of a line, which was found apart from it.
struct DetachedMark {
  std::string text;
  Box box;  // On the line's image.
};

struct LineRecord {
  // The image in which it is upright: the page, or a ribbon for one of the detector's.
  std::shared_ptr<const SegmentedPage> source;
  int index = 0;          // Among the lines of `source`.
  int quarter_turns = 0;  // Clockwise, from the page to `source`.
  Box box{};              // In the page's deskewed frame.
  int ascent = 0;         // Likewise.
  // How sure the detector is that this is text, in percent; -1 if it was not asked.
  int detected = -1;

  Reading reading{};
  bool rejected = false;  // It is not text, or could not be read.
  bool is_lost = false;   // It is rejected although it looks like text.
  std::shared_ptr<const LineRecord> drop_capital{};
  std::vector<DetachedMark> marks{};

  [[nodiscard]] const LineShape& shape() const { return source->lines[index]; }
  [[nodiscard]] bool has_text() const { return !rejected && !reading.empty(); }
};

struct PageRecord {
  std::shared_ptr<const SegmentedPage> source;
  const ScriptProfile* script = nullptr;  // The one that it was segmented for.
  std::vector<LineRecord> lines;
  std::shared_ptr<const Survey> survey{};  // Of the whole raster, if it was needed to flatten it.
};

struct SegmentOptions {
  bool may_turn = false;
  bool one_line = false;    // Whatever the layout mode is.
  int least_text_size = 0;  // A page of smaller text is left with no lines.
};

// Prepares the image and finds its lines. They are not yet read.
PageRecord segment_page(const PageContext& context, OrientedImage image,
                        const ScriptProfile& script, const SegmentOptions& options = {});

// The script of the reading's own letters. Without any, that of the language that read it.
const ScriptProfile& script_of(const EngineCore& engine, const Reading& reading);

}  // namespace recto
