#include "support/wear.hpp"

#include <cmath>

namespace recto::test {
namespace {

int level_at(const Plane& image, int x, int y) {
  return image.box().contains(Point{x, y}) ? image.row(y)[x] : 255;
}

template <typename Level>
Raster painted(Point size, const Level& level) {
  Raster page;
  page.luma = Plane(size.x, size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) page.luma.row(y)[x] = uint8_t(std::clamp(level(x, y), 0, 255));
  }
  return page;
}

}  // namespace

Raster repainted(const Raster& page, const std::function<int(int, int, int)>& level) {
  return painted(page.luma.size(), [&](int x, int y) { return level(x, y, page.luma.row(y)[x]); });
}

Raster remapped(const Raster& page, Point size, const std::function<Position(Position)>& source) {
  return painted(size, [&](int x, int y) {
    const Position from = source({x + 0.5, y + 0.5});
    const int left = int(std::floor(from.x - 0.5));
    const int top = int(std::floor(from.y - 0.5));
    const auto along = [&](int row) {
      return std::lerp(level_at(page.luma, left, row), level_at(page.luma, left + 1, row),
                       from.x - 0.5 - left);
    };
    return int(std::lround(std::lerp(along(top), along(top + 1), from.y - 0.5 - top)));
  });
}

Raster turned_by_quarters(const Raster& page, int quarters) {
  const Plane& image = page.luma;
  const int right = image.width() - 1;
  const int bottom = image.height() - 1;
  const Point size = quarters % 2 == 0 ? image.size() : Point{image.height(), image.width()};
  return painted(size, [&](int x, int y) {
    const std::array<Point, 4> from{
        {{x, y}, {y, bottom - x}, {right - x, bottom - y}, {right - y, x}}};
    return level_at(image, from.at(quarters).x, from.at(quarters).y);
  });
}

Raster softened(const Raster& page) {
  const Plane& image = page.luma;
  return painted(image.size(), [&](int x, int y) {
    int sum = 4;
    for (int i = 0; i < 9; ++i) {
      sum += level_at(image, std::clamp(x + i % 3 - 1, 0, image.width() - 1),
                      std::clamp(y + i / 3 - 1, 0, image.height() - 1));
    }
    return sum / 9;
  });
}

Raster grainy(const Raster& page, int amplitude, int seed) {
  Dice dice(seed);
  return repainted(page, [&](int, int, int level) {
    const int first = dice.between(0, amplitude);
    return level + first - dice.between(0, amplitude);
  });
}

Raster thresholded(const Raster& page, int level) {
  Raster bits = repainted(page, [&](int, int, int was) { return was < level ? 0 : 255; });
  bits.bilevel = true;
  return bits;
}

Raster scanned(const Raster& page, int seed) {
  return grainy(repainted(softened(page), [](int, int, int level) { return 50 + level * 2 / 3; }),
                20, seed);
}

}  // namespace recto::test
