#include "train/truth/page_lines.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/integer.hpp"
#include "base/unicode.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/cut_line.hpp"

namespace recto::train {
namespace {

// Onto an image that may have been scaled since, or that the file measures in other units.
std::vector<Point> scaled(std::vector<Point> points, Point from, Point to) {
  if (from.x <= 0 || from.y <= 0) return points;
  const auto scale = [](int value, int64_t old_size, int64_t new_size) {
    return int(std::clamp(divide_rounding(value * new_size, old_size), -new_size, 2 * new_size));
  };
  for (Point& point : points) point = {scale(point.x, from.x, to.x), scale(point.y, from.y, to.y)};
  return points;
}

}  // namespace

void check_shape(const AnnotatedPage& page, Point image) {
  if (page.size.x <= 0 || page.size.y <= 0) {
    if (page.in_pixels) return;
    throw Error(Status::unsupported, "it gives neither pixels nor the size of the page");
  }
  const int64_t one = int64_t{page.size.x} * image.y;
  const int64_t other = int64_t{page.size.y} * image.x;
  if (std::abs(one - other) * 50 > one) {
    const auto size = [](Point p) { return std::to_string(p.x) + " x " + std::to_string(p.y); };
    throw Error(Status::bad_image,
                "its page is " + size(page.size) + " but the image is " + size(image),
                "use the image that was transcribed");
  }
}

Plane cut_annotated_line(const StageContext& context, const AnnotatedLine& line,
                         const AnnotatedPage& page, const Plane& pixels) {
  std::vector<Point> baseline = scaled(line.baseline, page.size, pixels.size());
  // Some programs draw the baseline of right-to-left text in the direction of reading.
  if (baseline.size() > 1 && baseline.front().x > baseline.back().x &&
      has_right_to_left(code_points(line.text))) {
    std::ranges::reverse(baseline);
  }
  constexpr int margin = 4;  // As Tesseract gives the lines that it trains on.
  Plane cut =
      cut_line(context, pixels, scaled(line.outline, page.size, pixels.size()), baseline, margin);
  if (cut.empty()) throw Error(Status::bad_image, "it has no outline on the page", "draw one");
  return cut;
}

}  // namespace recto::train
