// The invisible text that lies over a page's print.
#pragma once

#include <string>

#include "output/pdf/font.hpp"
#include "output/pdf/page_geometry.hpp"

namespace recto::pdf {

struct TextLayerOptions {
  // Leave out the words that the page of a PDF shows as text already.
  bool recognised_only = false;
  // Use only the font of plane 0, and write other characters as their two surrogates.
  bool one_font = false;
};

// Operators for a content stream. Empty if there is no word to write.
std::string text_layer(const Page& page, const PageGeometry& geometry, Fonts& fonts,
                       const TextLayerOptions& options);

}  // namespace recto::pdf
