// Draws the pages that tests read.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <cairo.h>

#include "base/geometry.hpp"
#include "image/raster.hpp"

namespace recto::test {

using Colour = uint32_t;  // 0xRRGGBB.
constexpr Colour black = 0x000000;
constexpr Colour white = 0xFFFFFF;

enum class Align : uint8_t { start, centre, end, justified };

struct TextStyle {
  // A family, perhaps with a style: "Noto Sans Bold". The test is skipped if it is not installed.
  std::string font = "DejaVu Serif";
  double size = 32;  // The em, in pixels.
  Colour colour = black;
  int width = 0;  // At which lines wrap; 0 for never. For vertical text, the height.
  Align align = Align::start;
  double line_spacing = 1.1;  // Times the font's own.
  int indent = 0;             // Of each paragraph's first line.
  bool vertical = false;      // Columns from top to bottom, the first on the right.
  bool markup = false;        // The text has Pango's tags, such as <u> and <i>.
};

class Canvas {
 public:
  Canvas(int width, int height, Colour ground = white);

  // Turns what is drawn from now on clockwise about the centre of the canvas.
  void rotate(double degrees);

  // `corner` is the top left one; for vertical text, the top right. Returns the box of the ink,
  // before any rotation.
  Box text(const std::string& text, Point corner, const TextStyle& style = {});
  void fill(const Box& box, Colour colour = black);
  void line(Point from, Point to, double thickness, Colour colour = black);

  [[nodiscard]] cairo_t* cairo() const { return cairo_.get(); }

  // Has colour planes only if some pixel is not grey.
  [[nodiscard]] Raster raster() const;
  void write_png(const std::string& path) const;

 private:
  Point size_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo_;
};

// A white canvas that just holds the text and a margin around its ink.
Canvas canvas_around(const std::string& text, int margin, const TextStyle& style = {});

}  // namespace recto::test
