// A page of an input, ready to be read.
#pragma once

#include <span>
#include <vector>

#include "image/image.hpp"
#include "page/page.hpp"

namespace recto {

class EngineCore;

struct LoadedPage {
  Raster raster;
  std::vector<Line> own_lines;  // The text that a PDF has, which is erased from the raster.
  AffineMap to_user_space;
};

// With `force_ocr`, or if only some characters may be read, a PDF's own text stays in the raster.
// No own line crosses the edge of a region.
LoadedPage load_page(const EngineCore& engine, const Image& image, int index, bool force_ocr,
                     std::span<const Box> regions, const Deadline& deadline);

}  // namespace recto
