// A page of an input, ready to be read.
#pragma once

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

// With `force_ocr`, a PDF's own text stays in the raster.
LoadedPage load_page(const EngineCore& engine, const Image& image, int index, bool force_ocr,
                     const Deadline& deadline);

}  // namespace recto
