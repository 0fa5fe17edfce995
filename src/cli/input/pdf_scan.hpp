// Tells whether a page of a PDF is nothing but a scan, so that the image can be taken out of the
// file in place of rendering the page. That is many times faster, and leaves every pixel as it was.
//
// Anything drawn over the image, such as a stamp or a blacked-out name, has to be seen. Only
// pdftops shows all that a page draws without rendering it, so this reads its PostScript.
#pragma once

#include <recto/recto.hpp>

#include <optional>
#include <string_view>

namespace recto::cli {

struct Scan {
  Point size{};
  Point resolution{};
  int orientation = 1;    // As in EXIF.
  bool stencil = false;   // It is a mask through which black is painted.
  bool remapped = false;  // The page inverts or rescales the image's values.
};

// From the output of `pdftops -level3 -origpagesizes` for one page. Invisible text does not count.
std::optional<Scan> find_bare_scan(std::string_view postscript);

}  // namespace recto::cli
