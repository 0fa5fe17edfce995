// Reads what the detector finds where the page's ink has not explained the picture.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "engine/confidence.hpp"
#include "engine/place.hpp"
#include "engine/recognise.hpp"
#include "engine/search.hpp"
#include "engine/stages.hpp"
#include "engine/sureness.hpp"
#include "segment/ribbon.hpp"

namespace recto {
namespace {

constexpr int pixel = DetectedLine::one;
// Of the detector. A line under the second is read only one way.
constexpr int fair_score = 72;
constexpr int sure_score = 80;

// How much a reading is worth: about the number of its characters that are right, less a share of
// those that are wrong.
int64_t worth_of(const Reading& reading) {
  const ConfidenceStats stats = stats_of(reading);
  return stats.confidence - stats.characters * 20 * percent;
}

Point pixels_at(const DetectedLine::Knot& knot) {
  return {knot.centre.x / pixel, knot.centre.y / pixel};
}

// A line of the detector, and how it lies among those of the page's ink.
struct Detection {
  DetectedLine line;
  std::vector<int> rivals{};  // The page's lines that have the same ink.
  bool is_read = false;       // Well, by those.
  LineRecord record{};
};

// Also notes in each of the page's lines how much of it the detector has seen.
std::vector<Detection> compared_with_ink(std::vector<DetectedLine> detected, const Raster& raster,
                                         PageRecord& page) {
  const std::vector<bool> good = well_read(page);
  const RasterMapping place(page.source->image, raster.luma.size());
  const BoxIndex index =
      index_of(page.lines, 64, [](const LineRecord& line) { return line.shape().box; });
  std::vector<Detection> detections;
  for (DetectedLine& line : detected) {
    const int side = std::max(
        int(int64_t{line.height} * page.source->image.zoom / OrientedImage::zoom_one / pixel), 2);
    const int steps = std::max(divide_up(length_of(line), line.height), 1);
    std::map<int, int64_t> shared;  // Area, by line.
    int explained = 0;
    for (int step = 0; step < steps; ++step) {
      const Point at =
          point_along(line, int(int64_t{length_of(line)} * (2 * step + 1) / (2 * steps)));
      const Point middle = place.inverse({at.x / pixel, at.y / pixel});
      const Box square = Box{middle.x, middle.y, middle.x, middle.y}.grown(side / 2, side / 2);
      bool is_read = false;
      index.for_each_in(square, [&](int i) {
        const LineShape& shape = page.lines[i].shape();
        const int y = shape.baseline.at(middle.x);
        const Box band{shape.box.left, y - shape.ascent, shape.box.right, y};
        shared[i] += intersection(band, square).area();
        is_read |= good[i] && band.grown(side / 4, 0).contains(middle) && shape.ascent * 2 > side &&
                   side * 3 > shape.ascent;
      });
      explained += is_read ? 1 : 0;
    }
    Detection detection{.line = std::move(line), .is_read = explained * 10 >= steps * 9};
    for (const auto& [i, area] : shared) {
      LineRecord& rival = page.lines[i];
      const int64_t whole = int64_t{rival.shape().box.width()} * rival.shape().ascent;
      const bool is_beside = good[i] && rival.shape().ascent > 3 * side;
      if (is_beside || area * 3 < std::min(whole, int64_t{side} * side * steps)) continue;
      detection.rivals.push_back(i);
      rival.detected = std::clamp(rival.detected + int(area * detection.line.score / whole), 0,
                                  std::max(rival.detected, detection.line.score));
    }
    // A streak has cut the line into pieces, and the small ones hardly count in its length.
    if (detection.rivals.size() > 3 &&
        !std::ranges::all_of(detection.rivals, [&](int i) { return bool(good[i]); }))
      detection.is_read = false;
    // The detector runs across narrow gaps between columns, which the page's lines do not.
    bool crosses = false;
    for (const int i : detection.rivals) {
      const LineRecord& rival = page.lines[i];
      for (const auto& [other, area] : shared) {
        const int gap = -x_overlap(rival.box, page.lines[other].box);
        crosses |= is_long_print(rival) && (good[other] || is_long_print(page.lines[other])) &&
                   area * 3 > int64_t{side} * side && gap * 3 > rival.ascent &&
                   gap < 3 * rival.ascent;
      }
    }
    // Or it takes a column of numbers for a sideways line.
    const Point to = place.inverse(pixels_at(detection.line.knots.back()));
    const Point from = place.inverse(pixels_at(detection.line.knots.front()));
    crosses |=
        std::abs(to.y - from.y) > std::abs(to.x - from.x) &&
        std::ranges::count_if(detection.rivals,
                              [&](int i) { return good[i] && sureness_of(page.lines[i]) >= 90; }) *
                3 >
            steps;
    // A doubtful line may be a part of a longer one, so it only fills gaps.
    const bool yields =
        detection.line.score < fair_score && std::ranges::any_of(detection.rivals, [&](int i) {
          return sureness_of(page.lines[i]) >= 30 && page.lines[i].shape().letters > 2;
        });
    if (!detection.is_read && !crosses && !yields) detections.push_back(std::move(detection));
  }
  return detections;
}

bool is_sure_of_its_way(const PageRecord& page) { return stats_of(page).confident_letters >= 40; }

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

// The ways in which a line is cut. The later ones are tried only if it has read badly.
enum class Way : uint8_t { as_found, upside_down, other_polarity, blurred };

// Returns how many lines read better than they did.
int read_ribbons(const PageContext& context, const Raster& raster, const Box& inside,
                 const PageRecord& page, std::span<Detection* const> detections, Way way) {
  StageContext stage = context.for_stage();
  stage.offload = nullptr;  // A ribbon is too small to gain from a device.
  const bool is_upright = is_sure_of_its_way(page);
  std::vector<LineRecord> lines(detections.size());
  stage.for_some(lines.size(), [&](size_t i) {
    DetectedLine line = detections[i]->line;
    // Upside down, a short word may read as another. Only a sideways one is likely to be so.
    const int least = detections[i]->record.quarter_turns % 2 == 1 ? 1 : is_upright ? 6 : 2;
    if (way == Way::upside_down && length_of(line) < least * line.height) return;
    if (way == Way::upside_down) reverse(line);
    if (way == Way::other_polarity) line.light = 100 - line.light;
    lines[i].source = std::make_shared<const SegmentedPage>(context.clock.time(Stage::cut, [&] {
      return cut_ribbon(stage, raster, inside, line, way == Way::blurred ? 4 : 1,
                        page.script->square);
    }));
    lines[i].detected = line.score;
    set_place(lines[i], page, raster.luma.size());
  });
  lines = read_lines(context, std::move(lines));
  int better = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    LineRecord& best = detections[i]->record;
    // Nothing else tells which way a sideways line runs.
    const bool is_likely =
        way == Way::blurred || (way == Way::upside_down && best.quarter_turns % 2 == 1);
    if (!lines[i].source ||
        (best.source && is_in_other_script(best) && sureness_of(lines[i]) < 80) ||
        (best.source && sureness_of(lines[i]) < sureness_of(best) + (is_likely ? 10 : 30)))
      continue;
    best = std::move(lines[i]);
    ++better;
  }
  return better;
}

// Where lines of the ink and of the detector overlap, keeps the kind that reads better.
std::vector<LineRecord> better_of(std::vector<LineRecord> lines,
                                  std::vector<Detection> detections) {
  const int inked = int(lines.size());
  for (Detection& detection : detections) lines.push_back(std::move(detection.record));
  std::vector<int64_t> worth;
  for (const LineRecord& line : lines) worth.push_back(worth_of(line.reading));
  const auto for_each_pair = [&](const auto& visit) {
    for (int i = 0; i < int(detections.size()); ++i) {
      for (const int rival : detections[i].rivals) visit(rival, inked + i);
    }
  };
  // A line that is worth nothing does not tie the others together.
  DisjointSets groups(lines.size());
  for_each_pair([&](int ink, int ribbon) {
    if (worth[ink] > 0 && worth[ribbon] > 0) groups.join(ink, ribbon);
  });
  std::vector<int64_t> lead(lines.size());  // Of the ribbons in each group.
  // A long line of the page is the better evidence of layout, above all against several pieces.
  std::vector<int> handicap(lines.size(), 100);
  for_each_pair([&](int ink, int ribbon) {
    if (worth[ribbon] > 0) handicap[ink] += is_long_print(lines[ink]) ? handicap[ink] - 85 : 3;
    handicap[ink] = std::min(handicap[ink], 200);
  });
  for (int i = 0; i < int(lines.size()); ++i)
    lead[groups.find(i)] += i < inked ? -worth[i] * handicap[i] / 100 : worth[i];
  std::vector<bool> loses(lines.size());
  for_each_pair([&](int ink, int ribbon) {
    if (worth[ink] > 0 && worth[ribbon] > 0)
      loses[lead[groups.find(ink)] > 0 ? ink : ribbon] = true;
  });
  for_each_pair([&](int ink, int ribbon) {
    if (loses[ink] || loses[ribbon]) return;
    loses[worth[ribbon] > 0 || (worth[ink] <= 0 && lines[ink].detected < 50) ? ink : ribbon] = true;
  });
  std::erase_if(lines, [&](const LineRecord& line) { return loses[&line - lines.data()]; });
  return lines;
}

}  // namespace

PageRecord read_detected_lines(const PageContext& context, const Raster& raster, PageRecord page) {
  const LayoutMode mode = context.options.layout;
  if (mode == LayoutMode::raw_line) return page;
  const bool is_upright = is_sure_of_its_way(page);
  if (mode == LayoutMode::line && stats_of(page).mean() >= 50 * percent) return page;
  const Box inside = context.inside(raster);
  auto [areas, found] =
      context.clock.time(Stage::detect, [&] { return search_unexplained(context, raster, page); });
  if (mode == LayoutMode::line && !found.empty())
    found = {
        *std::ranges::max_element(found, {}, [](const auto& line) { return length_of(line); })};

  const RasterMapping place(page.source->image, raster.luma.size());
  const BoxIndex searched(areas, 256);
  for (LineRecord& line : page.lines) {
    if (searched.any_in(place(line.shape().box.grown(-line.shape().box.width() / 3, 0))))
      line.detected = 0;
  }
  std::vector<Detection> detections = compared_with_ink(std::move(found), raster, page);
  std::vector<Detection*> chosen;
  for (Detection& detection : detections) {
    const Point start = place.inverse(pixels_at(detection.line.knots.front()));
    const Point end = place.inverse(pixels_at(detection.line.knots.back()));
    const bool against_page = (start.x - end.x) * 3 > std::abs(end.y - start.y) * 2;
    if (against_page && (is_upright || !finds_orientation(mode) || detection.line.upright < 80))
      reverse(detection.line);
    chosen.push_back(&detection);
  }
  read_ribbons(context, raster, inside, page, chosen, Way::as_found);
  std::erase_if(chosen, [&](const Detection* detection) {
    if (detection->record.quarter_turns % 2 == 1) return sureness_of(detection->record) >= 85;
    return detection->line.score < sure_score || sureness_of(detection->record) >= 50;
  });
  // A page in another language reads badly every way, so each is first tried on a few lines.
  sort_by(chosen, [](const Detection* detection) { return -detection->line.score; });
  const auto few = std::span(chosen).first(std::min<size_t>(chosen.size(), 4));
  for (const Way way : {Way::upside_down, Way::other_polarity, Way::blurred}) {
    if (read_ribbons(context, raster, inside, page, few, way) >= 2)
      read_ribbons(context, raster, inside, page, std::span(chosen).subspan(few.size()), way);
  }
  page.lines = better_of(std::move(page.lines), std::move(detections));
  return page;
}

}  // namespace recto
