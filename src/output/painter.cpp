#include "output/painter.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <string>

namespace recto {
namespace {

// Five rows of three dots, an octal digit for each row.
constexpr std::array<unsigned, 10> digit_dots = {075557, 026227, 071747, 071717, 055711,
                                                 074717, 074757, 071111, 075757, 075717};

int between(int from, int to, int step, int steps) {
  return from + int(int64_t{to - from} * step / std::max(steps, 1));
}

int steps_between(Point a, Point b) { return std::max(std::abs(b.x - a.x), std::abs(b.y - a.y)); }

}  // namespace

void Painter::set(Point point, Rgb colour) {
  if (Box{0, 0, size_.x, size_.y}.contains(point)) std::ranges::copy(colour, at(point.x, point.y));
}

void Painter::paste(const PixelView& pixels, int top) {
  for (int y = 0; y < pixels.size.y; ++y) {
    std::copy_n(pixels.top_row + y * pixels.stride, pixels.size.x * 3, at(0, top + y));
  }
}

void Painter::fill(const Box& box, Rgb colour) {
  const Box inside = intersection(box, {0, 0, size_.x, size_.y});
  for (int y = inside.top; y < inside.bottom; ++y) {
    for (int x = inside.left; x < inside.right; ++x) set({x, y}, colour);
  }
}

void Painter::tint(const Quad& quad, Rgb colour) {
  const Box inside = intersection(bounds(quad), {0, 0, size_.x, size_.y});
  for (int y = inside.top; y < inside.bottom; ++y) {
    int left = INT_MAX;
    int right = INT_MIN;
    for (size_t i = 0; i < quad.size(); ++i) {
      const auto [top, bottom] = std::ranges::minmax(quad[i], quad[(i + 1) % 4], {}, &Point::y);
      if (y < top.y || y >= bottom.y) continue;
      const int x = between(top.x, bottom.x, y - top.y, bottom.y - top.y);
      left = std::min(left, x);
      right = std::max(right, x);
    }
    for (int x = std::max(left, inside.left); x < std::min(right, inside.right); ++x) {
      uint8_t* const pixel = at(x, y);
      for (int c = 0; c < 3; ++c) pixel[c] = uint8_t(pixel[c] * colour[c] / 255);
    }
  }
}

void Painter::line(Point from, Point to, int thickness, Rgb colour) {
  const int steps = steps_between(from, to);
  for (int step = 0; step <= steps; ++step) {
    const int x = between(from.x, to.x, step, steps) - thickness / 2;
    const int y = between(from.y, to.y, step, steps) - thickness / 2;
    fill({x, y, x + thickness, y + thickness}, colour);
  }
}

void Painter::outline(const Quad& quad, int thickness, Rgb colour) {
  for (size_t i = 0; i < quad.size(); ++i) line(quad[i], quad[(i + 1) % 4], thickness, colour);
}

void Painter::arrow(Point from, Point to, int thickness, Rgb colour) {
  line(from, to, thickness, colour);
  // The head is half-way along, where no label covers it.
  const Point tip{(from.x + to.x) / 2, (from.y + to.y) / 2};
  const int steps = steps_between(from, to);
  const Point back{between(0, from.x - to.x, 8 * thickness, steps),
                   between(0, from.y - to.y, 8 * thickness, steps)};
  for (const int side : {-2, 2}) {
    line(tip, {tip.x + back.x + back.y / side, tip.y + back.y - back.x / side}, thickness, colour);
  }
}

void Painter::number(int value, Point centre, int dot, Rgb colour) {
  const std::string digits = std::to_string(value);
  const Point label{(4 * int(digits.size()) + 1) * dot, 7 * dot};
  const int left = std::max(0, std::min(centre.x - label.x / 2, size_.x - label.x));
  const int top = std::max(0, std::min(centre.y - label.y / 2, size_.y - label.y));
  fill({left, top, left + label.x, top + label.y}, colour);
  for (int place = 0; place < int(digits.size()); ++place) {
    for (int i = 0; i < 15; ++i) {
      if ((digit_dots[digits[place] - '0'] >> (14 - i) & 1) == 0) continue;
      const int x = left + (1 + 4 * place + i % 3) * dot;
      const int y = top + (1 + i / 3) * dot;
      fill({x, y, x + dot, y + dot}, {255, 255, 255});
    }
  }
}

}  // namespace recto
