// Draws a line as a strip for the network, and maps what is read there back to the line.
#pragma once

#include "engine/records.hpp"
#include "network/strip.hpp"
#include "segment/line_crop.hpp"

namespace recto {

// Another way to draw a line than the usual one. The numbers are percentages.
struct StripVariant {
  int frame = 100;  // Of the rows that are taken: more makes the letters smaller.
  int stretch = 100;
  int blur = 100;
  int weight = 0;            // Makes strokes bolder, or if negative lighter.
  bool upside_down = false;  // The reading is then only good for its confidence.
};

// A line, or a part of one, that is to be read.
struct LineRequest {
  const PageContext* context = nullptr;
  const LineRecord* line = nullptr;
  int left = INT32_MIN;  // Columns of the line's source.
  int right = INT32_MAX;
  StripVariant variant{};
};

// For a model that reads `script`.
LineCrop crop_of(const LineRequest& request, const ScriptProfile& script);

NormalisedLine draw_strip(const LineRequest& request, const LineCrop& crop, int height);

// `reading` has the columns of `drawn`, the strip that was cut by `crop` for `language`. The result
// has those of the line's source. If `restricted`, no character is added that was not read.
Reading corrected(Reading reading, const LineRequest& request, const LineCrop& crop,
                  const NormalisedLine& drawn, const Language& language, bool restricted);

}  // namespace recto
