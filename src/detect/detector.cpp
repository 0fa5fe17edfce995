#include "detect/detector.hpp"

#include <algorithm>

#include "detect/cell_network.hpp"
#include "detect/features.hpp"
#include "detect/scaling.hpp"
#include "detect/selection.hpp"
#include "detect/tracing.hpp"
#include "detect/vectors.hpp"

namespace recto {
namespace {

constexpr int pixel = DetectedLine::one;

// A larger picture is searched at a reduced size, and closer only where its print is small.
constexpr int64_t most_pixels_whole = 6'000'000;
constexpr int64_t most_pixels_reduced = 2'200'000;
constexpr int64_t most_pixels_closer = 24'000'000;
constexpr int least_side = 20;  // Of a reduced copy.
constexpr int small_height = 7 * pixel;

// The size of the network's pixels, in halves of the picture's: 1, or else an even number.
using Scale = int;
constexpr Scale enlarged = 1;
constexpr Scale actual = 2;

Scale first_scale(int64_t pixels) {
  if (pixels <= most_pixels_whole) return actual;
  int factor = 2;
  while (pixels > most_pixels_reduced * factor * factor) ++factor;
  return factor * actual;
}

Scale closer(Scale scale) { return scale == actual ? enlarged : divide_up(scale / 2, 2) * actual; }

// Boxes around the lines that were too small to be seen well. They do not overlap, and their top
// left corners are even.
std::vector<Box> small_print(std::span<const ScaledLine> found, int margin, const Box& bounds) {
  constexpr int least_score = 65;
  std::vector<Box> boxes;
  for (const auto& [line, seen_height] : found) {
    if (seen_height >= small_height || line.score < least_score) continue;
    Box box;
    for (const DetectedLine::Knot& knot : line.knots) {
      const Point at{knot.centre.x / pixel & ~1, knot.centre.y / pixel & ~1};
      box = united(box, Box{at.x, at.y, at.x, at.y}.grown(margin, margin));
    }
    const auto absorbs = [&](const Box& other) {
      const bool overlaps = intersects(box, other);
      if (overlaps) box = united(box, other);
      return overlaps;
    };
    while (std::erase_if(boxes, absorbs) > 0) {
    }
    if (intersects(box, bounds)) boxes.push_back(intersection(box, bounds));
  }
  return boxes;
}

// Collects the lines of one picture at several scales.
class LineCollector {
 public:
  LineCollector(const DetectorContext& context, std::span<const GridLayer> layers)
      : context_(context), layers_(layers) {}

  // `view` has that scale, and its corner is at `origin` of the picture.
  void search(const Raster& view, Scale scale, Point origin = {}) {
    using namespace vectors;
    const CellGrid map = run_layers(context_, layers_, features_of(context_, view));
    for (DetectedLine& line : trace_lines(map, context_.deadline)) {
      const int seen_height = line.height;
      line.height = line.height * scale / actual;
      for (auto& [centre, height] : line.knots) {
        centre = scaled(centre, scale, actual) + scaled(origin, pixel, 1);
        height = height * scale / actual;
      }
      found.push_back({std::move(line), seen_height});
    }
  }

  // The view at each halving of its size, and then as it is. Returns the lines of the last.
  std::span<const ScaledLine> search_pyramid(const Raster& view, Scale scale) {
    if (std::min(view.luma.width(), view.luma.height()) >= 2 * least_side) {
      search_pyramid(reduced(context_.kernels.image, view, 2), 2 * scale);
    }
    const size_t first = found.size();
    search(view, scale);
    return std::span(found).subspan(first);
  }

  // Returns the lines that it finds there.
  std::span<const ScaledLine> search_parts(const Raster& picture, std::span<const Box> boxes,
                                           Scale scale) {
    const ImageKernels& kernels = context_.kernels.image;
    const size_t first = found.size();
    for (const Box& box : boxes) {
      if (box.area() * actual * actual > most_pixels_closer * scale * scale) continue;
      Raster part = part_of(picture, box);
      if (scale == enlarged) part = doubled(kernels, part);
      if (scale > actual) part = reduced(kernels, part, scale / actual);
      search(part, scale, {box.left, box.top});
    }
    return std::span(found).subspan(first);
  }

  std::vector<ScaledLine> found;

 private:
  const DetectorContext& context_;
  std::span<const GridLayer> layers_;
};

}  // namespace

Detector::Detector(const Kernels& kernels)
    : layers_(read_layers(detector_file(), kernels.network)) {}

std::vector<DetectedLine> Detector::find_lines(const DetectorContext& context,
                                               const Raster& picture) const {
  LineCollector collector(context, layers_);
  Scale scale = first_scale(picture.luma.box().area());
  std::span<const ScaledLine> latest =
      scale == actual ? collector.search_pyramid(picture, scale)
                      : collector.search_pyramid(
                            reduced(context.kernels.image, picture, scale / actual), scale);
  while (scale != enlarged) {
    const int margin = 40 * scale / actual;
    scale = closer(scale);
    latest =
        collector.search_parts(picture, small_print(latest, margin, picture.luma.box()), scale);
  }
  return select_lines(std::move(collector.found), context.deadline);
}

}  // namespace recto
