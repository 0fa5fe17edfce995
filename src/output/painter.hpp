// Just enough drawing to annotate a page. Whatever falls outside the picture is left out.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "image/pixels.hpp"

namespace recto {

using Rgb = std::array<uint8_t, 3>;

class Painter {
 public:
  explicit Painter(Point size) : size_(size), pixels_(size_t(size.x) * size.y * 3) {}

  void set(Point point, Rgb colour);
  // RGB pixels that fit, at the left edge.
  void paste(const PixelView& pixels, int top);
  void fill(const Box& box, Rgb colour);
  // Like a highlighter pen, which leaves dark print dark. The quad is convex.
  void tint(const Quad& quad, Rgb colour);
  void line(Point from, Point to, int thickness, Rgb colour);
  void outline(const Quad& quad, int thickness, Rgb colour);
  void arrow(Point from, Point to, int thickness, Rgb colour);
  // White digits on a coloured label, in dots of `dot` pixels, moved inside the picture if need be.
  void number(int value, Point centre, int dot, Rgb colour);

  [[nodiscard]] PixelView view() const {
    return {pixels_.data(), size_, ptrdiff_t{size_.x} * 3, PixelFormat::rgb, {}};
  }

 private:
  uint8_t* at(int x, int y) { return &pixels_[(size_t(y) * size_.x + x) * 3]; }

  Point size_;
  std::vector<uint8_t> pixels_;
};

}  // namespace recto
