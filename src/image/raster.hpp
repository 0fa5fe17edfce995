// One decoded page, as it is stored in its file.
#pragma once

#include <string>

#include "base/plane.hpp"

namespace recto {

struct Raster {
  // Brightness, with any transparency already composed as a viewer would show it.
  Plane luma;

  // Cb and Cr as in JPEG, where 128 is grey, at half the width and height, rounded up. They show
  // text that differs from its ground only in colour. Empty if the page has no colour.
  Plane blue;
  Plane red;

  bool bilevel = false;  // `luma` is known to hold only 0 and 255.
  int orientation = 1;   // The EXIF or TIFF tag, 1 to 8. It has not been applied.
  Point resolution;      // Pixels per inch along the stored axes; 0 if the file does not say.

  // If the file is damaged but could be decoded to its end: the cause and the remedy.
  std::string damage;
  // If the page is the first frame of an animation: a note that the others were not read.
  std::string unread;
};

}  // namespace recto
