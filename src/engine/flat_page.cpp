// Draws a photographed page again: flat, cropped to its text, and large enough to be thresholded.
#include "engine/stages.hpp"
#include "prepare/remap.hpp"
#include "segment/flatten.hpp"

namespace recto {
namespace {

constexpr int pixel = DetectedLine::one;

// A threshold breaks up smaller letters, and resampling blurs somewhat larger ones.
constexpr int least_size = 7;
constexpr int least_size_to_flatten = 9;

// The factor that brings text of `size` to a good one, if it is under `least`.
int enlargement(const PageContext& context, const SegmentedPage& page, int size, int least) {
  constexpr int good_size = 14;
  const int64_t room = std::min<int64_t>(context.engine.limits().page_pixels, 16'000'000) /
                       page.image.grey->box().area();
  int factor = size < least ? divide_up(good_size, size) : 1;
  while (factor > 1 && int64_t{factor} * factor > room) --factor;
  return factor;
}

// The page's own measure also counts the grain of the table that it lies on.
int text_size_of(const SegmentedPage& page, std::span<const DetectedLine> lines) {
  if (lines.size() < 8) return page.text_size;
  Histogram heights(1024);
  for (const DetectedLine& line : lines) heights.add(line.height / pixel, std::ssize(line.knots));
  return std::max(heights.percentile(50) * 3 / 4, 1);
}

// The part of the flat picture that has text, with a margin.
Box window_on_text(const Mesh& mesh, const SegmentedPage& page, std::span<const DetectedLine> lines,
                   int factor) {
  Box window;
  const auto add = [&](Point point, int height) {
    const Point at = mesh.flattened(point);
    const int margin = 6 * height * factor;
    window = united(window, Box{at.x, at.y, at.x, at.y}.grown(margin, margin));
  };
  for (const DetectedLine& line : lines) {
    for (const auto& [centre, height] : line.knots)
      add({centre.x / pixel, centre.y / pixel}, std::min(line.height / pixel, 40) + 1);
  }
  const Transform to_raster = page.image.from_raster.inverse();
  for (const LineShape& line : page.lines) {
    if (line.suspect || line.letters < 8 || line.regular_percent < 70) continue;
    for (const Point corner : corners(line.box)) add(to_raster(corner), line.ascent);
  }
  const Box whole{0, 0, mesh.size.x, mesh.size.y};
  return intersects(window, whole) ? intersection(window, whole) : whole;
}

std::optional<OrientedImage> flat_image(const PageContext& context, const Raster& raster,
                                        const SegmentedPage& page, const Survey& survey) {
  std::vector<DetectedLine> lines = select_lines(survey.found, context.deadline);
  std::erase_if(lines, [](const DetectedLine& line) { return line.score < 75; });
  const int factor = enlargement(context, page, text_size_of(page, lines), least_size_to_flatten);
  const std::optional<Mesh> mesh = flattening(page, lines, 100 * factor);
  if (!mesh) return {};
  const Box window = window_on_text(*mesh, page, lines, factor);
  return OrientedImage{
      GreyImage(remapped(context.for_stage(), raster.luma, survey.area, *mesh, window)),
      mesh->approximation.then(translation(-window.left, -window.top)),
      page.image.quarter_turns,
      page.image.mirrored,
      page.image.tilt + page.skew,
      page.image.zoom * factor,
      std::make_shared<const Mesh>(*mesh)};
}

}  // namespace

PageRecord flatten_and_enlarge(const PageContext& context, const Raster& raster, PageRecord page) {
  const SegmentedPage& source = *page.source;
  if (source.text_size == 0) return page;
  std::optional<OrientedImage> image;
  if (finds_orientation(context.options.layout) && looks_bent(source)) {
    page.survey = std::make_shared<const Survey>(context.clock.time(Stage::detect, [&] {
      return context.engine.detector().survey(context.for_detector(), raster,
                                              context.inside(raster), 0);
    }));
    image = context.clock.time(Stage::prepare,
                               [&] { return flat_image(context, raster, source, *page.survey); });
  }
  if (const int factor = enlargement(context, source, source.text_size, least_size);
      !image && factor > 1) {
    image = context.clock.time(Stage::prepare,
                               [&] { return enlarged(context.for_stage(), source.image, factor); });
  }
  if (!image) return page;
  PageRecord again = segment_page(context, std::move(*image), *page.script);
  again.survey = std::move(page.survey);
  return again;
}

}  // namespace recto
