// Makes a photographed page look like a scan: upright, flat, cropped to its paper and evenly lit.
#pragma once

#include "image/image.hpp"
#include "output/writer.hpp"

namespace recto {

struct StraightPage {
  Image image;
  Page page;  // Only its size, and the quads of its lines and words, refer to `image`.
};

StraightPage straightened(const Page& page, const PageSource& source);

}  // namespace recto
