// Finds a page's photographs, charts and drawings, and their places in the reading order.
#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace recto {

struct PageParts {
  std::vector<Box> graphics;  // Patches of ink that are not text.
  std::vector<Box> rules;
  std::vector<Box> text;  // Lines.
  int text_size = 0;
};

// A figure is a large patch of graphics with little text among them. It takes in the axes that
// touch it, and the short labels along its edges.
std::vector<Box> find_figures(const PageParts& parts);

// How many of `blocks`, which are in reading order on the upright page, come before the figure.
size_t place_in_order(const Box& figure, std::span<const Box> blocks);

}  // namespace recto
