#include "output/pdf/page_geometry.hpp"

#include <algorithm>

#include "output/escape.hpp"
#include "output/upright.hpp"

namespace recto::pdf {
namespace {

constexpr int64_t point = 1000;
constexpr int64_t inch = 72 * point;

// Cameras and editors write 72 or 96 dpi when they know of no size. Such a tag is believed only up
// to the length of tabloid paper, which is a little more than A3's.
bool is_placeholder(Point resolution, int longer_side) {
  return resolution.x == resolution.y && (resolution.x == 72 || resolution.x == 96) &&
         longer_side > 17 * resolution.x;
}

Point resolution_of(const Page& page, const WriterOptions& options) {
  if (options.resolution > 0) return {options.resolution, options.resolution};
  const bool tagged = page.resolution.x > 0 && page.resolution.y > 0;
  // Programs that work in the stored frame compute the size themselves, as Tesseract does.
  if (options.stored_frame) return tagged ? page.resolution : Point{70, 70};
  const int longer_side = std::max(page.size.x, page.size.y);
  if (tagged && !is_placeholder(page.resolution, longer_side)) return page.resolution;
  // A sheet of office paper, or for a small image a part of a screen.
  const int guess = std::max(96, longer_side / 11);
  return {guess, guess};
}

// The bound keeps the squares of lengths within 64 bits, whatever a PDF says of its page.
int64_t length_from(double units) {
  constexpr double farthest = 1e8;
  const double length = std::max(-farthest, std::min(farthest, units * point));
  return int64_t(length < 0 ? length - 0.5 : length + 0.5);
}

}  // namespace

std::string lengths(Vector v) {
  return decimal(v.x, length_places) + ' ' + decimal(v.y, length_places);
}

Vector page_size(const Page& page, const WriterOptions& options) {
  // The limits of Acrobat and of PDF/A.
  constexpr int64_t shortest = 3 * point;
  constexpr int64_t longest = 200 * inch;
  const Point resolution = resolution_of(page, options);
  Vector size = {page.size.x * inch / resolution.x, page.size.y * inch / resolution.y};
  if (!options.stored_frame && page.quarter_turns % 2 != 0) size = {size.y, size.x};
  const int64_t excess = std::max<int64_t>(1, (std::max(size.x, size.y) + longest - 1) / longest);
  return {std::max(shortest, size.x / excess), std::max(shortest, size.y / excess)};
}

PageGeometry::PageGeometry(const Page& page, const WriterOptions& options)
    : turn_(options.stored_frame ? Transform{} : turning(page)) {
  const Point pixels = options.stored_frame ? page.size : turned_size(page, page.size);
  const Vector size = page_size(page, options);
  const double width = double(size.x) / point;
  const double height = double(size.y) / point;
  to_user_space_ = {width / pixels.x, 0, 0, -height / pixels.y, 0, height};
}

Vector PageGeometry::operator()(Point pixel) const {
  const Point turned = turn_(pixel);
  const auto [x, y] = to_user_space_({double(turned.x), double(turned.y)});
  return {length_from(x), length_from(y)};
}

}  // namespace recto::pdf
