// How a page is to be read.
#pragma once

#include <cstdint>
#include <optional>

#include "base/geometry.hpp"

namespace recto {

// What the caller knows about the page.
enum class LayoutMode : uint8_t {
  automatic,
  column,          // One column, with type of any size.
  block,           // One block of lines.
  vertical_block,  // One block of lines that run from top to bottom.
  line,            // Or one word.
  sparse,          // Scattered text, in no particular order.
  raw_line,        // The whole image goes to the network as it is.
};

enum class Effort : uint8_t { fast, normal, best };

// Whether the mode leaves it to us to find which way up the text is.
inline bool finds_orientation(LayoutMode mode) {
  return mode == LayoutMode::automatic || mode == LayoutMode::column || mode == LayoutMode::sparse;
}

struct ReadOptions {
  LayoutMode layout = LayoutMode::automatic;
  Effort effort = Effort::normal;
  std::optional<Box> region;  // Read only this part of the stored raster.
};

}  // namespace recto
