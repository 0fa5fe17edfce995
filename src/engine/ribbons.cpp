#include "engine/ribbons.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/confidence.hpp"
#include "engine/place.hpp"
#include "engine/recognise.hpp"
#include "engine/sureness.hpp"
#include "segment/ribbon.hpp"

namespace recto {
namespace {

constexpr int sure_score = 80;  // Of the detector. A level line under it is read only one way.

void reverse(DetectedLine& line) { std::ranges::reverse(line.knots); }

// Its box and its turns on the page.
void set_place(LineRecord& line, const PageRecord& page, Point raster_size) {
  const RasterMapping to_raster(line.source->image, raster_size);
  const RasterMapping of_page(page.source->image, raster_size);
  const LineShape& shape = line.shape();
  const auto on_page = [&](int x, int rise) {
    return deskewing(*page.source)(
        of_page.inverse(to_raster(Point{x, shape.baseline.at(x) - rise})));
  };
  const int descent = std::max(shape.descent, shape.ascent / 4);
  const Point start = on_page(shape.box.left, 0);
  const Point end = on_page(shape.box.right, 0);
  const Point way{end.x - start.x, end.y - start.y};
  line.quarter_turns = std::abs(way.y) > std::abs(way.x) * 3 / 2 ? (way.y < 0 ? 1 : 3)
                       : way.x < 0                               ? 2
                                                                 : 0;
  const auto on_scale = [&](int length) {
    return std::max(int(int64_t{length} * page.source->image.zoom / line.source->image.zoom), 1);
  };
  line.ascent = on_scale(shape.ascent);
  if (line.quarter_turns == 0) {
    const int y = (start.y + end.y + 2 * on_page(shape.box.centre().x, 0).y) / 4;
    line.box = {start.x, y - line.ascent, std::max(end.x, start.x + 1), y + on_scale(descent)};
  } else {
    line.box =
        bounds({on_page(shape.box.left, shape.ascent), on_page(shape.box.right, shape.ascent),
                on_page(shape.box.right, -descent), on_page(shape.box.left, -descent)})
            .grown(1, 1);
  }
}

// A way in which a line is cut. All but the first are tried only if its reading is in doubt.
struct Way {
  enum Change : uint8_t { none, upside_down, other_polarity, light };
  Change change = none;
  Lettering lettering = Lettering::solid;
};

// Whether `next`, which was cut in that way, is to take the place of `best`.
bool reads_better(const LineRecord& next, const LineRecord& best, Way way) {
  if (!best.source) return true;
  if (is_in_other_script(best) && sureness_of(next) < 80) return false;
  if (way.lettering == Lettering::mixed) return worth_of(next.reading) > worth_of(best.reading);
  // Nothing else tells which way a sideways line runs.
  const bool is_likely = way.lettering != Lettering::solid ||
                         (way.change == Way::upside_down && best.quarter_turns % 2 == 1);
  return sureness_of(next) >= sureness_of(best) + (is_likely ? 10 : 30);
}

// Returns how many lines read better than they did.
int read_one_way(const PageContext& context, const Raster& raster, const PageRecord& page,
                 std::span<Detection* const> detections, Way way) {
  StageContext stage = context.for_stage();
  stage.offload = nullptr;  // A ribbon is too small to gain from a device.
  const bool is_upright = has_running_text(page);
  std::vector<LineRecord> lines(detections.size());
  stage.pool.for_each(lines.size(), [&](size_t i) {
    context.deadline.check();
    DetectedLine line = detections[i]->line;
    // Upside down, a short word may read as another. Only a sideways one is likely to be so.
    const int least = detections[i]->record.quarter_turns % 2 == 1 ? 1 : is_upright ? 6 : 2;
    if (way.change == Way::upside_down && length_of(line) < least * line.height) return;
    if (way.change == Way::upside_down) reverse(line);
    if (way.change == Way::other_polarity) line.light = 100 - line.light;
    if (way.change == Way::light) line.light = 100;
    lines[i].source = std::make_shared<const SegmentedPage>(context.clock.time(Stage::cut, [&] {
      return cut_ribbon(stage, raster, context.inside(raster), line, way.lettering,
                        page.script->square);
    }));
    lines[i].detected = line.score;
    set_place(lines[i], page, raster.luma.size());
  });
  lines = read_lines(context, std::move(lines));
  int better = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    LineRecord& best = detections[i]->record;
    if (!lines[i].source || !reads_better(lines[i], best, way)) continue;
    best = std::move(lines[i]);
    ++better;
  }
  return better;
}

void read_other_ways(const PageContext& context, const Raster& raster, const PageRecord& page,
                     std::vector<Detection*> all) {
  sort_by(all, [](const Detection* detection) { return -detection->line.score; });
  const auto try_ways = [&](std::initializer_list<Way> ways, const auto& is_worth_it) {
    std::vector<Detection*> lines = all;
    std::erase_if(lines, [&](const Detection* detection) { return !is_worth_it(*detection); });
    // A page in another language reads badly every way, so each is first tried on a few lines.
    const auto few = std::span(lines).first(std::min<size_t>(lines.size(), 4));
    for (const Way way : ways) {
      if (read_one_way(context, raster, page, few, way) >= 2)
        read_one_way(context, raster, page, std::span(lines).subspan(few.size()), way);
    }
  };
  const auto any_rival = [&](const Detection& detection, const auto& test) {
    return std::ranges::any_of(detection.rivals, [&](int i) { return test(page.lines[i]); });
  };
  try_ways({{Way::none, Lettering::mixed}}, [&](const Detection& detection) {
    return detection.line.score >= sure_score && detection.line.light > 0 &&
           (has_skipped_ink(detection.record) || any_rival(detection, has_skipped_ink));
  });
  try_ways({{Way::light, Lettering::outlined}}, [](const Detection& detection) {
    const DetectedLine& line = detection.line;
    return line.score >= sure_score && line.light >= 10 && line.height >= 12 * DetectedLine::one &&
           sureness_of(detection.record) < 90;
  });
  // Such a line shows which way up its ribbon is, and that the letters are dark.
  const auto is_legible = [](const LineRecord& line) {
    return is_long_print(line) && sureness_of(line) >= 25;
  };
  try_ways({{Way::upside_down}, {Way::other_polarity}, {Way::none, Lettering::dotted}},
           [&](const Detection& detection) {
             const int sureness = sureness_of(detection.record);
             if (detection.record.quarter_turns % 2 == 1) return sureness < 85;
             return detection.line.score >= sure_score && sureness < 50 &&
                    !any_rival(detection, is_legible);
           });
}

}  // namespace

void read_ribbons(const PageContext& context, const Raster& raster, const PageRecord& page,
                  std::span<Detection> detections) {
  const RasterMapping place(page.source->image, raster.luma.size());
  const bool is_upright = has_running_text(page);
  std::vector<Detection*> chosen;
  for (Detection& detection : detections) {
    const Point start = place.inverse(detection.line.knots.front().pixel());
    const Point end = place.inverse(detection.line.knots.back().pixel());
    const bool against_page = (start.x - end.x) * 3 > std::abs(end.y - start.y) * 2;
    if (against_page &&
        (is_upright || !finds_orientation(context.options.layout) || detection.line.upright < 80))
      reverse(detection.line);
    chosen.push_back(&detection);
  }
  read_one_way(context, raster, page, chosen, {});
  read_other_ways(context, raster, page, std::move(chosen));
}

}  // namespace recto
