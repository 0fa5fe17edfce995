#include "prepare/prepared_page.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#include "prepare/components.hpp"
#include "prepare/remap.hpp"
#include "prepare/resample.hpp"

namespace recto {
namespace {

// Up to this angle the image is not rotated: each line is sheared as it is cut.
constexpr int most_skew = 3500;

OrientedImage transformed(const OrientedImage& image, Plane pixels, const Transform& map) {
  return {GreyImage(std::move(pixels)),
          image.from_raster.then(map),
          image.quarter_turns,
          image.mirrored,
          image.tilt,
          image.zoom,
          image.mesh};
}

void check_size(const StageContext& context, Point size, const std::string& when) {
  const int64_t pixels = int64_t{size.x} * size.y;
  if (pixels > context.limits.page_pixels) {
    throw Error({Limit::page_pixels, pixels, context.limits.page_pixels},
                when + ", the page would be " + std::to_string(size.x) + " x " +
                    std::to_string(size.y) + ", which is",
                "crop it");
  }
  check_page_memory(context.limits, page_memory(size.x, size.y));
}

OrientedImage with_square_pixels(const StageContext& context, const OrientedImage& image,
                                 Point resolution) {
  const Point from = image.grey->size();
  const int64_t finer = std::max(resolution.x, resolution.y);
  const Point to{int(from.x * finer / resolution.x), int(from.y * finer / resolution.y)};
  check_size(context, to, "once its pixels are square");
  return transformed(image,
                     to.x == from.x ? with_height(context.kernels, *image.grey, to.y)
                                    : with_width(context.kernels, *image.grey, to.x),
                     scaling(from, to));
}

// `turn` has been applied to the image but not to the ink. Keeps only the part that has ink,
// since a long strip at an angle needs a vast frame.
OrientedImage deskewed(const StageContext& context, const PreparedPage& page, const Transform& turn,
                       int angle) {
  const OrientedImage& image = page.image;
  const auto background = uint8_t(brightest_paper(context, page.light.paper));
  Box extent;
  const Transform to_deskewed = turn.then(rotation(-angle));
  for (const Component& component : page.ink.all)
    extent = united(extent, to_deskewed(component.box));
  extent = extent.grown(4 * page.text_size, 4 * page.text_size);
  check_size(context, {extent.width(), extent.height()}, "once it is level");
  const Transform map = rotation(-angle).then(translation(-extent.left, -extent.top));
  OrientedImage result = transformed(
      image, warped(context, *image.grey, map, {extent.width(), extent.height()}, background), map);
  result.tilt += angle;
  return result;
}

void find_ink(const StageContext& context, const Cells& cells, PreparedPage& page) {
  const Point size = page.image.grey->size();
  page.light = measure_light(context, cells);
  page.ink = find_components(darker_than(context, *page.image.grey, page.light.thresholds));
  // Grouping the dots of a screen or of speckle would take far longer than reading a page does.
  // With those goes the smallest print, which is left to the detector.
  constexpr size_t most_components = 50'000;
  for (int least = 3; page.ink.all.size() > most_components + size_t(size.x) * size.y / 1000;
       least *= 2)
    page.ink =
        find_components(page.ink.runs_of([&](int i) { return page.ink.all[i].area >= least; }));
  check_page_memory(context.limits, page_memory(size.x, size.y, page.ink.runs.count(),
                                                int64_t(page.ink.all.size())));
  page.text_size = measure_text_size(page.ink);
}

}  // namespace

// No scanner's two resolutions differ by more than five times.
bool has_oblong_pixels(const Raster& raster) {
  const auto [coarse, fine] = std::minmax(raster.resolution.x, raster.resolution.y);
  return coarse > 0 && fine - coarse >= std::max(coarse / 5, 1) && fine / 5 <= coarse;
}

bool squares_pixels(const Transform& map) {
  return std::abs(map.xx * map.yy - map.xy * map.yx) > Transform::one * Transform::one / 10 * 11;
}

OrientedImage oriented_image(const StageContext& context, const Raster& raster,
                             const std::optional<Box>& region, bool use_resolution) {
  OrientedImage image{GreyImage(&raster.luma), {}};
  if (region) {
    const Box inside = intersection(*region, raster.luma.box());
    if (inside.empty()) {
      throw Error(Status::argument,
                  "the region lies outside the page, which is " +
                      std::to_string(raster.luma.width()) + " x " +
                      std::to_string(raster.luma.height()) + " pixels",
                  "choose one within it");
    }
    image = cropped(image, inside);
  }
  if (use_resolution && has_oblong_pixels(raster))
    image = with_square_pixels(context, image, raster.resolution);
  if (const int tag = raster.orientation; tag > 1 && tag <= 8) {
    constexpr std::array<int, 9> turns{0, 0, 0, 2, 2, 3, 1, 1, 3};
    image = turned(context, image, turns[tag], tag == 2 || tag == 4 || tag == 5 || tag == 7);
  }
  return image;
}

OrientedImage turned(const StageContext& context, const OrientedImage& image, int quarters,
                     bool mirror) {
  const Point size = image.grey->size();
  const Transform flip{.xx = -Transform::one, .x0 = size.x * Transform::one};
  OrientedImage result =
      transformed(image, turned(context, *image.grey, quarters, mirror),
                  (mirror ? flip : Transform{}).then(quarter_turns(quarters, size)));
  result.quarter_turns = (image.quarter_turns + quarters) % 4;
  result.mirrored |= mirror;
  return result;
}

OrientedImage cropped(const OrientedImage& image, const Box& box) {
  return transformed(image, cropped(*image.grey, box), translation(-box.left, -box.top));
}

OrientedImage enlarged(const StageContext& context, const OrientedImage& image, int factor) {
  const Point from = image.grey->size();
  const Point to{from.x * factor, from.y * factor};
  OrientedImage result = transformed(
      image, with_height(context.kernels, with_width(context.kernels, *image.grey, to.x), to.y),
      scaling(from, to));
  result.zoom *= factor;
  return result;
}

OrientedImage redrawn(const OrientedImage& image, Plane pixels) {
  return transformed(image, std::move(pixels), {});
}

PreparedPage prepare_page(const StageContext& context, OrientedImage image,
                          const PrepareOptions& options) {
  PreparedPage page;
  page.image = std::move(image);
  page.square_script = options.square_script;
  page.joined_script = options.joined_script;
  Cells cells = summarise(context, *page.image.grey);
  if (is_reversed(*page.image.grey, cells)) {
    invert(page.image.grey.edit());
    cells = summarise(context, *page.image.grey);
  }
  find_ink(context, cells, page);

  page.skew = page.text_size == 0 ? 0 : measure_line_angle(page.ink, page.text_size);
  const bool sideways = page.skew > 45'000;
  if (sideways) page.skew = options.may_turn ? page.skew - 90'000 : 0;
  page.turned = sideways && options.may_turn;
  const bool tilts = std::abs(page.skew) > most_skew;
  const Transform turn = quarter_turns(page.turned ? 3 : 0, page.image.grey->size());
  if (page.turned) page.image = turned(context, page.image, 3);
  if (tilts) page.image = deskewed(context, page, turn, std::exchange(page.skew, 0));
  if (page.turned || tilts) find_ink(context, summarise(context, *page.image.grey), page);
  if (page.ink.all.empty()) return page;

  // A PDF's page has no letters left once its own text is taken, but its tables have their rules.
  const int usual_size = std::max(page.image.grey->width() / 120, 12);
  const auto without_rules = [&](int size) {
    page.rules = find_rules(context, page.ink, size, options.joined_script, options.square_script);
    if (page.rules.mask.count() == 0) return Components{};
    Components rest = find_components(difference(page.ink.runs, page.rules.mask));
    page.text_size = measure_text_size(rest);
    return rest;
  };
  const int first_size = page.text_size;
  Components rest = without_rules(first_size > 0 ? first_size : usual_size);
  // On a form with few words, the boxes were measured as its letters.
  if (page.text_size > 0 && page.text_size * 2 < first_size) rest = without_rules(page.text_size);
  if (page.rules.mask.count() > 0) page.ink = std::move(rest);
  return page;
}

}  // namespace recto
