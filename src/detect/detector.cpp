#include "detect/detector.hpp"

#include <algorithm>

#include "detect/cell_network.hpp"
#include "detect/features.hpp"
#include "detect/scaling.hpp"
#include "detect/tracing.hpp"
#include "detect/vectors.hpp"

namespace recto {
namespace {

constexpr int pixel = DetectedLine::one;

constexpr int64_t most_pixels_surveyed = 1'400'000;
constexpr int64_t most_pixels_closer = 24'000'000;
constexpr int least_side = 20;  // Of a reduced copy.

// The size of the network's pixels, in halves of the picture's: 1, or else an even number.
using Scale = int;
constexpr Scale enlarged = 1;
constexpr Scale actual = 2;

// It leaves print of half the usual height large enough to be noticed.
Scale first_scale(const Box& area, int usual_height) {
  if (usual_height > 0 && usual_height < 7 && area.area() * 4 <= most_pixels_surveyed)
    return enlarged;
  int factor = std::max(usual_height / 9, usual_height >= 12 ? 2 : 1);
  // A word alone needs more pixels than a line does, and has few.
  if (area.area() < int64_t{usual_height} * usual_height * 50) factor = divide_up(usual_height, 24);
  while (area.area() > most_pixels_surveyed * factor * factor) ++factor;
  return actual *
         std::max(std::min({factor, area.width() / least_side, area.height() / least_side}), 1);
}

Scale closer(Scale scale) { return scale == actual ? enlarged : divide_up(scale / 2, 2) * actual; }

// Boxes around the lines that were too small to be seen well. They do not overlap.
std::vector<Box> small_print(std::span<const ScaledLine> found, Scale scale, const Box& bounds,
                             const std::function<bool(const DetectedLine&)>& is_wanted) {
  constexpr int least_score = 65;
  // Enlarging adds no detail, so it is worth less than undoing a reduction.
  const int small_height = (scale == actual ? 7 : 10) * pixel;
  const int margin = 24 * scale / actual;
  std::vector<Box> boxes;
  for (const auto& [line, seen_height] : found) {
    if (seen_height >= small_height || line.score < least_score || !is_wanted(line)) continue;
    Box box;
    for (const DetectedLine::Knot& knot : line.knots) {
      const Point at = knot.pixel();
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

// A part of the picture at some scale.
struct View {
  View(const ImageKernels& kernels, const Raster& picture, const Box& box, Scale size)
      : origin{box.left & ~1, box.top & ~1},  // Colour has half the resolution.
        scale(size),
        pixels(reduced(kernels, picture, {origin.x, origin.y, box.right, box.bottom},
                       std::max(scale / actual, 1))) {
    if (scale == enlarged) pixels = doubled(kernels, pixels);
  }

  Point origin;
  Scale scale;
  Raster pixels;
};

std::vector<ScaledLine> search(const DetectorContext& context, std::span<const GridLayer> layers,
                               const View& view) {
  using namespace vectors;
  const CellGrid map = run_layers(context, layers, features_of(context, view.pixels));
  std::vector<ScaledLine> found;
  for (DetectedLine& line : trace_lines(map, context.deadline)) {
    const int seen_height = line.height;
    line.height = line.height * view.scale / actual;
    for (auto& [centre, height] : line.knots) {
      centre = scaled(centre, view.scale, actual) + scaled(view.origin, pixel, 1);
      height = height * view.scale / actual;
    }
    found.push_back({std::move(line), seen_height});
  }
  return found;
}

// Appends search_one(index) for each index, in that order. Returns where the last one's lines
// start.
size_t search_each(const DetectorContext& context, size_t count, const auto& search_one,
                   std::vector<ScaledLine>& found) {
  std::vector<std::vector<ScaledLine>> parts(count);
  context.pool.for_each(count, [&](size_t index) { parts[index] = search_one(index); });
  size_t last = found.size();
  for (std::vector<ScaledLine>& part : parts) {
    last = found.size();
    std::ranges::move(part, std::back_inserter(found));
  }
  return last;
}

// The view and each halving of its size, the smallest first.
std::vector<View> with_halvings(const ImageKernels& kernels, View view) {
  const Box whole = view.pixels.luma.box();
  std::vector<View> views;
  if (std::min(whole.width(), whole.height()) >= 2 * least_side) {
    View half(kernels, view.pixels, whole, 2 * actual);
    half.origin = view.origin;
    half.scale = 2 * view.scale;
    views = with_halvings(kernels, std::move(half));
  }
  views.push_back(std::move(view));
  return views;
}

}  // namespace

Detector::Detector(const Kernels& kernels)
    : layers_(read_layers(detector_file(), kernels.network)) {}

Survey Detector::survey(const DetectorContext& context, const Raster& picture, const Box& area,
                        int usual_height) const {
  Survey survey{area, first_scale(area, usual_height)};
  const ImageKernels& kernels = context.kernels.image;
  const std::vector<View> views =
      with_halvings(kernels, View(kernels, picture, area, survey.scale));
  const auto search_view = [&](size_t i) { return search(context, layers_, views[i]); };
  survey.finest = search_each(context, views.size(), search_view, survey.found);
  return survey;
}

std::vector<DetectedLine> Detector::find_lines(
    const DetectorContext& context, const Raster& picture, Survey survey,
    const std::function<bool(const DetectedLine&)>& is_wanted) const {
  std::vector<ScaledLine>& found = survey.found;
  size_t latest = survey.finest;
  for (Scale scale = survey.scale; scale != enlarged;) {
    std::vector<Box> boxes =
        small_print(std::span(found).subspan(latest), scale, survey.area, is_wanted);
    scale = closer(scale);
    latest = found.size();
    std::erase_if(boxes, [&](const Box& box) {
      return box.area() * actual * actual > most_pixels_closer * scale * scale;
    });
    const auto search_box = [&](size_t i) {
      return search(context, layers_, View(context.kernels.image, picture, boxes[i], scale));
    };
    search_each(context, boxes.size(), search_box, found);
  }
  return select_lines(std::move(found), context.deadline);
}

}  // namespace recto
