#include "output/pdf/sheet.hpp"

#include <algorithm>

#include "output/escape.hpp"
#include "output/upright.hpp"

namespace recto::pdf {
namespace {

constexpr int64_t inch = 72'000;

Point resolution_of(const Page& page, const WriterOptions& options) {
  if (options.resolution > 0) return {options.resolution, options.resolution};
  if (page.resolution.x > 0 && page.resolution.y > 0) return page.resolution;
  // Programs that work in the stored frame know Tesseract's guess. Ours is a sheet of office paper,
  // or for a small image a part of a screen.
  const int guess =
      options.stored_frame ? 70 : std::max(96, std::max(page.size.x, page.size.y) / 11);
  return {guess, guess};
}

}  // namespace

std::string lengths(Vector v) {
  return decimal(v.x, length_places) + ' ' + decimal(v.y, length_places);
}

Sheet::Sheet(const Page& page, const WriterOptions& options) : pixels_(page.size) {
  Point resolution = resolution_of(page, options);
  if (!options.stored_frame) {
    turn_ = turning(page);
    pixels_ = turned_size(page, page.size);
    resolution = turned_size(page, resolution);
  }
  size_ = {std::max<int64_t>(1, pixels_.x * inch / resolution.x),
           std::max<int64_t>(1, pixels_.y * inch / resolution.y)};
  // Acrobat shows nothing larger, and other programs refuse it.
  constexpr int64_t longest = 200 * inch;
  const int64_t excess = (std::max(size_.x, size_.y) + longest - 1) / longest;
  size_ = {std::max<int64_t>(1, size_.x / excess), std::max<int64_t>(1, size_.y / excess)};
}

Vector Sheet::operator()(Point pixel) const {
  const Point turned = turn_(pixel);
  return {turned.x * size_.x / pixels_.x, (pixels_.y - turned.y) * size_.y / pixels_.y};
}

}  // namespace recto::pdf
