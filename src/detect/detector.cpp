#include "detect/detector.hpp"

#include <algorithm>
#include <deque>

#include "detect/cell_network.hpp"
#include "detect/features.hpp"
#include "detect/scaling.hpp"
#include "detect/selection.hpp"
#include "detect/tracing.hpp"
#include "detect/vectors.hpp"

namespace recto {
namespace {

constexpr int pixel = DetectedLine::one;

// A larger picture is searched at a reduced size, and looked at closer only where its print is
// small.
constexpr int64_t most_pixels = 4'000'000;
constexpr int64_t most_pixels_closer = 16'000'000;
constexpr int least_side = 40;  // Of a reduced copy.
constexpr int small_height = 15 * pixel / 2;

// The picture and its reductions. Level n is 2^n times smaller.
class Pyramid {
 public:
  Pyramid(const ImageKernels& kernels, const Raster& picture) : picture_(picture) {
    const auto can_halve = [](const Plane& luma) {
      return std::min(luma.width(), luma.height()) >= 2 * least_side ||
             luma.box().area() > most_pixels;
    };
    while (can_halve(level(top()).luma)) reduced_.push_back(halved(kernels, level(top())));
  }

  [[nodiscard]] int top() const { return int(reduced_.size()); }
  [[nodiscard]] const Raster& level(int n) const { return n == 0 ? picture_ : reduced_[n - 1]; }

 private:
  const Raster& picture_;
  std::deque<Raster> reduced_;
};

// From a level's pixels, counted from `origin`, to the picture's. Level -1 is enlarged.
ScaledLine placed(DetectedLine line, int level, Point origin) {
  using namespace vectors;
  const int seen_height = line.height;
  const int halves = 1 << (level + 1);
  line.height = line.height * halves / 2;
  for (auto& [centre, height] : line.knots) {
    centre = scaled(centre + scaled(origin, pixel, 1), halves, 2);
    height = height * halves / 2;
  }
  return {std::move(line), seen_height};
}

// Around the lines that were too small to be seen well, in the pixels of `level`.
Box small_print(std::span<const ScaledLine> found, int level, const Box& bounds) {
  constexpr int margin = 32;
  Box box;
  for (const auto& [line, seen_height] : found) {
    if (seen_height >= small_height || line.score < 75) continue;
    for (const DetectedLine::Knot& knot : line.knots) {
      const Point at{knot.centre.x / pixel >> level, knot.centre.y / pixel >> level};
      box = united(box, Box{at.x, at.y, at.x, at.y}.grown(margin, margin));
    }
  }
  return intersection({box.left & ~1, box.top & ~1, box.right, box.bottom}, bounds);
}

}  // namespace

Detector::Detector(const Kernels& kernels)
    : layers_(read_layers(detector_file(), kernels.network)) {}

std::vector<DetectedLine> Detector::find_lines(const DetectorContext& context,
                                               const Raster& picture) const {
  const Pyramid pyramid(context.kernels.image, picture);
  std::vector<ScaledLine> found;
  size_t finest = 0;  // Where the lines of the latest search begin.
  const auto search = [&](const Raster& view, int level, Point origin) {
    finest = found.size();
    const CellGrid map = run_layers(context, layers_, features_of(context, view));
    for (DetectedLine& line : trace_lines(map, context.deadline)) {
      found.push_back(placed(std::move(line), level, origin));
    }
  };

  int level = pyramid.top();
  for (; level >= 0 && pyramid.level(level).luma.box().area() <= most_pixels; --level) {
    search(pyramid.level(level), level, {});
  }
  for (; level >= -1; --level) {
    const Raster& source = pyramid.level(std::max(level, 0));
    const Box box =
        small_print(std::span(found).subspan(finest), std::max(level, 0), source.luma.box());
    if (box.empty() || box.area() * (level < 0 ? 4 : 1) > most_pixels_closer) break;
    const Raster part = part_of(source, box);
    if (level >= 0) {
      search(part, level, {box.left, box.top});
    } else {
      search(doubled(context.kernels.image, part), level, {2 * box.left, 2 * box.top});
    }
  }
  return select_lines(std::move(found), context.deadline);
}

}  // namespace recto
