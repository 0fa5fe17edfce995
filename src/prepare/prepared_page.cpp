#include "prepare/prepared_page.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#include "prepare/colour.hpp"
#include "prepare/polarity.hpp"
#include "prepare/resample.hpp"
#include "prepare/screens.hpp"
#include "prepare/skew.hpp"
#include "prepare/texture.hpp"

namespace recto {
namespace {

// Up to this angle lines are sheared level as they are cut, and the page is left as it is.
constexpr int most_skew = 3500;

OrientedImage followed_by(const OrientedImage& view, Plane pixels, const Transform& map) {
  return {GreyImage(std::move(pixels)),
          view.from_raster.then(map),
          view.quarter_turns,
          view.mirrored,
          false,
          view.tilt};
}

OrientedImage oriented(const StageContext& context, const OrientedImage& view, int tag) {
  constexpr std::array<int, 9> turns{0, 0, 0, 2, 2, 3, 1, 1, 3};
  const bool mirror = tag == 2 || tag == 4 || tag == 5 || tag == 7;
  const Point size = view.grey->size();
  const Transform flip{.xx = -Transform::one, .x0 = size.x * Transform::one};
  OrientedImage result =
      followed_by(view, turned(context, *view.grey, turns[tag], mirror),
                  (mirror ? flip : Transform{}).then(quarter_turns(turns[tag], size)));
  result.quarter_turns = turns[tag];
  result.mirrored = mirror;
  return result;
}

// Fax pixels are twice as tall as they are wide. A wilder ratio is a wrong tag.
std::optional<Point> squared_size(Point size, Point resolution) {
  const int fine = std::max(resolution.x, resolution.y);
  const int coarse = std::min(resolution.x, resolution.y);
  if (coarse <= 0 || fine - coarse < coarse / 5 || fine / 5 > coarse) return {};
  return Point{int(int64_t{size.x} * fine / resolution.x),
               int(int64_t{size.y} * fine / resolution.y)};
}

void check_size(const StageContext& context, Point size, const char* when) {
  if (int64_t{size.x} * size.y > context.limits.page_pixels) {
    throw Error(Status::limit, "the page would be " + std::to_string(size.x) + " x " +
                                   std::to_string(size.y) + " pixels " + when +
                                   " and the limit is " +
                                   std::to_string(context.limits.page_pixels) +
                                   "; crop it or raise RECTO_LIMIT_PAGE_PIXELS");
  }
  check_page_memory(context.limits, page_memory(size.x, size.y));
}

// `turn` has been applied to the view but not to the ink. Keeps only the part that has ink,
// since a long strip at an angle needs a vast frame.
OrientedImage levelled(const StageContext& context, const PreparedPage& sheet,
                       const Transform& turn, int angle) {
  const OrientedImage& view = sheet.view;
  const auto ground = uint8_t(brightest_paper(context, sheet.light.paper));
  Box extent;
  const Transform to_level = turn.then(rotation(-angle));
  for (const Component& component : sheet.ink.all) extent = united(extent, to_level(component.box));
  extent = extent.grown(4 * sheet.text_size, 4 * sheet.text_size);
  check_size(context, {extent.width(), extent.height()}, "once it is level");
  const Transform map = rotation(-angle).then(translation(-extent.left, -extent.top));
  OrientedImage result = followed_by(
      view, warped(context, *view.grey, map, {extent.width(), extent.height()}, ground), map);
  result.tilt += angle;
  return result;
}

void take_ink(const StageContext& context, Components ink, PreparedPage& sheet) {
  const Point size = sheet.view.grey->size();
  sheet.texture = {};
  if (const std::vector<bool> flags = find_texture(ink, size); !flags.empty()) {
    sheet.texture = ink.runs.filtered([&](int, int i) { return flags[ink.of_run[i]]; });
    ink = find_components(ink.runs.filtered([&](int, int i) { return !flags[ink.of_run[i]]; }));
  }
  check_page_memory(context.limits,
                    page_memory(size.x, size.y, ink.runs.count(), int64_t(ink.all.size())));
  sheet.ink = std::move(ink);
  sheet.text_size = measure_text_size(sheet.ink);
}

void find_ink(const StageContext& context, const Cells& cells, PreparedPage& sheet) {
  sheet.light = measure_light(context, cells);
  take_ink(context, find_components(darker_than(context, *sheet.view.grey, sheet.light.thresholds)),
           sheet);
}

// Makes all text dark on a plain light ground, then finds the ink.
void repaint_and_find_ink(const StageContext& context, PreparedPage& sheet) {
  GreyImage& grey = sheet.view.grey;
  Cells cells = summarise(context, *grey);
  if (is_reversed(*grey, cells)) {
    invert(grey.edit());
    cells = summarise(context, *grey);
  }
  const auto mid_tones_and_darker = [&] {
    const auto level = uint8_t(brightest_paper(context, cells.ground) * 3 / 4);
    return find_components(
        darker_than(context, *grey, Plane(cells.ground.width(), cells.ground.height(), level)));
  };
  Components dark = mid_tones_and_darker();
  const bool screened = smooth_screens(context, cells, dark, grey);
  if (screened) dark = mid_tones_and_darker();
  if (repaint_panels(context.deadline, dark, grey) || screened) {
    cells = summarise(context, *grey);
  } else if (sheet.view.bilevel) {  // Any threshold gives the same.
    sheet.light = measure_light(context, cells);
    take_ink(context, std::move(dark), sheet);
    return;
  }
  dark = {};
  find_ink(context, cells, sheet);
}

}  // namespace

OrientedImage oriented_image(const StageContext& context, const Raster& raster,
                             const std::optional<Box>& region) {
  OrientedImage view{to_grey(context, raster), {}};
  view.bilevel = raster.bilevel;
  if (region) {
    const Box inside = intersection(*region, raster.luma.box());
    if (inside.empty()) {
      throw Error(Status::argument, "the region lies outside the page, which is " +
                                        std::to_string(raster.luma.width()) + " x " +
                                        std::to_string(raster.luma.height()) +
                                        " pixels; choose one within it");
    }
    view = cropped(view, inside);
  }
  if (const auto size = squared_size(view.grey->size(), raster.resolution)) {
    check_size(context, *size, "once its pixels are square");
    view = followed_by(view,
                       size->x == view.grey->width()
                           ? with_height(context.kernels, *view.grey, size->y)
                           : with_width(context.kernels, *view.grey, size->x),
                       scaling(view.grey->size(), *size));
  }
  if (raster.orientation > 1 && raster.orientation <= 8)
    view = oriented(context, view, raster.orientation);
  return view;
}

OrientedImage turned(const StageContext& context, const OrientedImage& view, int quarters) {
  OrientedImage result = followed_by(view, turned(context, *view.grey, quarters),
                                     quarter_turns(quarters, view.grey->size()));
  result.quarter_turns = (view.quarter_turns + quarters) % 4;
  return result;
}

OrientedImage cropped(const OrientedImage& view, const Box& box) {
  return followed_by(view, cropped(*view.grey, box), translation(-box.left, -box.top));
}

OrientedImage redrawn(const OrientedImage& view, Plane pixels) {
  return followed_by(view, std::move(pixels), {});
}

PreparedPage prepare_page(const StageContext& context, OrientedImage view,
                          const PrepareOptions& options) {
  // Made beforehand: if one of them threw inside the braces, GCC 12 would destroy another twice.
  Components ink;
  Rules rules;
  Runs texture;
  PreparedPage sheet{std::move(view),      {}, std::move(ink), std::move(rules), std::move(texture),
                     options.square_script};
  repaint_and_find_ink(context, sheet);
  if (sheet.text_size == 0) return sheet;

  sheet.skew = measure_line_angle(sheet.ink, sheet.text_size);
  const bool sideways = sheet.skew > 45'000;
  if (sideways) sheet.skew = options.may_turn ? sheet.skew - 90'000 : 0;
  const bool turns = sideways && options.may_turn;
  const bool tilts = std::abs(sheet.skew) > most_skew;
  const Transform turn = quarter_turns(turns ? 3 : 0, sheet.view.grey->size());
  if (turns) sheet.view = turned(context, sheet.view, 3);
  if (tilts) sheet.view = levelled(context, sheet, turn, std::exchange(sheet.skew, 0));
  if (turns || tilts) find_ink(context, summarise(context, *sheet.view.grey), sheet);
  if (sheet.text_size == 0) return sheet;

  sheet.rules = find_rules(context, sheet.ink, sheet.text_size,
                           options.joined_script   ? 8
                           : options.square_script ? 5
                                                   : 3);
  if (sheet.rules.mask.count() > 0) {
    sheet.ink = find_components(difference(sheet.ink.runs, sheet.rules.mask));
    sheet.text_size = measure_text_size(sheet.ink);
  }
  return sheet;
}

}  // namespace recto
