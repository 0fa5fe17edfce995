// Reads what the detector finds where the page's ink has not explained the picture.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "decode/merge.hpp"
#include "detect/scaling.hpp"
#include "engine/confidence.hpp"
#include "engine/place.hpp"
#include "engine/recognise.hpp"
#include "engine/stages.hpp"
#include "segment/ribbon.hpp"

namespace recto {
namespace {

constexpr int pixel = DetectedLine::one;
// Of the detector. A line under the first is not read, and one under the second is read only once.
constexpr int least_score = 60;
constexpr int sure_score = 80;

// How much a reading is worth: about the number of its characters that are right, less a share of
// those that are wrong.
int64_t worth_of(const Reading& reading) {
  const ConfidenceStats stats = stats_of(reading);
  return stats.confidence - stats.characters * 20 * percent;
}

// In percent. Letters that were passed over count as wrong.
int sureness_of(const LineRecord& line) {
  const ConfidenceStats stats = stats_of(line.reading);
  const int64_t least = line.shape().box.width() / (2 * line.shape().ascent);
  return int(stats.confidence / std::max({stats.characters, least, int64_t{1}}) / percent);
}

bool is_long_print(const LineRecord& line) {
  const LineShape& shape = line.shape();
  return shape.box.width() >= 8 * shape.ascent && !shape.suspect && sureness_of(line) >= 15;
}

// It is for another model to read, however this one has fared.
bool is_in_other_script(const LineRecord& line) {
  const LineShape& shape = line.shape();
  return line.quarter_turns == 0 && !shape.suspect && shape.box.width() >= 6 * shape.ascent &&
         has_unread_script(line.reading) &&
         stats_of(line.reading).confident_letters * 4 < shape.letters + 4;
}

// The lines that need no second opinion: they read about as well as the better ones of their page.
std::vector<bool> well_read(const PageRecord& page) {
  const int typical = typical_confidence(page.lines);
  std::vector<bool> flags;
  for (const LineRecord& line : page.lines) {
    const LineShape& shape = line.shape();
    const bool is_plain =
        is_long_print(line) && (shape.regular_percent >= 60 || !page.script->cased);
    const int enough = is_plain ? std::max(typical - 25, 30) : std::clamp(typical - 8, 60, 85);
    // A letter that lies on its side may read well as another, or as a sign.
    const ConfidenceStats stats = stats_of(line.reading);
    const bool is_in_doubt = (shape.suspect && stats.confident_letters == 0) ||
                             (stats.letters < 2 && shape.lone == LoneGlyphKind::none);
    flags.push_back(is_in_other_script(line) || (sureness_of(line) >= enough && !is_in_doubt) ||
                    page.source->rules.comb_pitch(shape.box) > 0);
  }
  return flags;
}

void set_cells(Plane& plane, const Box& pixels, uint8_t level) {
  const Box cells = intersection(cells_of(pixels), plane.box());
  for (int y = cells.top; y < cells.bottom; ++y)
    std::fill_n(plane.row(y) + cells.left, cells.width(), level);
}

// For each cell of the page, 0 if it has contrast in brightness or colour, and otherwise 255.
Plane marked_cells(const StageContext& context, const Raster& raster, const PreparedPage& page) {
  Plane marks = page.light.flat.copy();
  if (raster.blue.empty()) return marks;
  for (const Plane* chroma : {&raster.blue, &raster.red}) {
    const Cells cells = summarise(context, *chroma);
    for (int y = 0; y < cells.darkest.height(); ++y) {
      for (int x = 0; x < cells.darkest.width(); ++x) {
        if (cells.lightest.row(y)[x] - cells.darkest.row(y)[x] < 40) continue;
        const Box box = page.image.from_raster(pixels_of({x, y, x + 1, y + 1}, 2 * cell_size));
        set_cells(marks, box.grown(-cell_size / 2, -cell_size / 2), 0);
      }
    }
  }
  return marks;
}

// The parts of the raster that have contrast, in brightness or colour, which is neither a rule nor
// a line that has been read well. A clean page has none.
std::vector<Box> unexplained_areas(const PageContext& context, const Raster& raster,
                                   const PageRecord& page, const Box& inside) {
  const SegmentedPage& source = *page.source;
  const std::vector<bool> good = well_read(page);
  if (std::ranges::count(good, true) == 0 || source.image.mesh) return {inside};
  const RasterMapping place(source.image, raster.luma.size());
  Plane marks = marked_cells(context.for_stage(), raster, source);
  const int size = std::min(source.text_size, 24);
  for (const Rule& rule : source.rules.lines) set_cells(marks, rule.box.grown(2, 2), 255);
  for (size_t i = 0; i < good.size(); ++i) {
    if (good[i]) set_cells(marks, page.lines[i].shape().box.grown(4, 4), 255);
  }
  const Plane half(divide_up(marks.width(), cell_size), divide_up(marks.height(), cell_size), 128);
  const BoxIndex lines =
      index_of(page.lines, 64, [](const LineRecord& line) { return line.shape().box; });
  std::vector<Box> areas;
  for (const Component& patch :
       find_components(darker_than(context.for_stage(), marks, half)).all) {
    Box box = pixels_of(patch.box);
    // A speck, or the edge of the sheet.
    if (std::min(box.width(), box.height()) * 2 < size ||
        std::max(box.width(), box.height()) < size + cell_size)
      continue;
    lines.for_each_in(box.grown(size, -size / 4), [&](int i) { box = united(box, lines[i]); });
    areas.push_back(intersection(place(box.grown(2 * size, 2 * size)), inside));
  }
  // Areas are joined until none overlap, or a line would be found twice.
  for (size_t count = 0; count != areas.size();) {
    count = areas.size();
    const BoxIndex index(std::exchange(areas, {}), 256);
    for (const std::vector<int>& cluster : index.clusters(1))
      areas.push_back(box_around(cluster, [&](int i) { return index[i]; }));
  }
  int64_t pixels = 0;
  for (const Box& area : areas) pixels += area.area();
  // A whole page is searched at a reduced size, so it costs no more than large parts do.
  return pixels > std::min<int64_t>(inside.area() / 2, 2'000'000) ? std::vector{inside} : areas;
}

// The detector also finds print that nobody can see, such as a PDF's text in nearly white.
bool is_visible(const Raster& raster, const DetectedLine& line) {
  constexpr int least_contrast = 10;
  Box box;
  for (const auto& [centre, height] : line.knots) {
    const Point at{centre.x / pixel, centre.y / pixel};
    const int reach = height / pixel / 2 + 1;
    box = united(box, Box{at.x, at.y, at.x, at.y}.grown(reach, reach));
  }
  const auto has_contrast = [&](const Plane& plane, int scale) {
    const Box part = intersection(
        {box.left / scale, box.top / scale, box.right / scale, box.bottom / scale}, plane.box());
    int darkest = 255;
    int lightest = 0;
    for (int y = part.top; y < part.bottom && lightest - darkest < least_contrast; ++y) {
      for (int x = part.left; x < part.right; ++x) {
        darkest = std::min<int>(darkest, plane.row(y)[x]);
        lightest = std::max<int>(lightest, plane.row(y)[x]);
      }
    }
    return lightest - darkest >= least_contrast;
  };
  return has_contrast(raster.luma, 1) || has_contrast(raster.blue, 2) ||
         has_contrast(raster.red, 2);
}

std::vector<DetectedLine> detect(const PageContext& context, const Raster& raster,
                                 std::span<const Box> areas) {
  const EngineCore& engine = context.engine;
  const DetectorContext tools{engine.kernels(), engine.pool(), context.deadline,
                              engine.accelerator()};
  std::vector<DetectedLine> lines;
  for (Box area : areas) {
    area = {area.left & ~1, area.top & ~1, area.right, area.bottom};
    for (DetectedLine& line : area == raster.luma.box()
                                  ? engine.detector().find_lines(tools, raster)
                                  : engine.detector().find_lines(tools, part_of(raster, area))) {
      for (auto& [centre, height] : line.knots)
        centre = {centre.x + area.left * pixel, centre.y + area.top * pixel};
      if (line.score >= least_score && is_visible(raster, line)) lines.push_back(std::move(line));
    }
  }
  return joined(std::move(lines));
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
  const BoxIndex rules = index_of(page.source->rules.lines, 256, [](const Rule& rule) {
    return rule.vertical && rule.box.width() * 20 < rule.box.height() ? rule.box : Box{};
  });
  std::vector<Detection> detections;
  for (DetectedLine& line : detected) {
    const int side = std::max(
        int(int64_t{line.height} * page.source->image.zoom / OrientedImage::zoom_one / pixel), 2);
    const int steps = std::max(length_of(line) / line.height, 1);
    std::map<int, int64_t> shared;  // Area, by line.
    int explained = 0;
    bool is_ruled = false;
    for (int step = 0; step < steps; ++step) {
      const Point at =
          point_along(line, int(int64_t{length_of(line)} * (2 * step + 1) / (2 * steps)));
      const Point middle = place.inverse({at.x / pixel, at.y / pixel});
      const Box square = Box{middle.x, middle.y, middle.x, middle.y}.grown(side / 2, side / 2);
      is_ruled |= step > 1 && step + 2 < steps && rules.any_in(square.grown(1, 0), [&](int i) {
        return rules[i].height() > 10 * side;
      });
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
    // The detector runs across rules and narrow gutters, which the page's lines do not.
    bool crosses = is_ruled && detection.rivals.size() > 1;
    for (const int i : detection.rivals) {
      const LineRecord& rival = page.lines[i];
      for (const auto& [other, area] : shared) {
        const int gap = -x_overlap(rival.box, page.lines[other].box);
        crosses |= is_long_print(rival) && (good[other] || is_long_print(page.lines[other])) &&
                   area * 3 > int64_t{side} * side && gap * 3 > rival.ascent &&
                   gap < 3 * rival.ascent;
      }
    }
    if (!detection.is_read && !crosses) detections.push_back(std::move(detection));
  }
  return detections;
}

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
  std::vector<LineRecord> lines(detections.size());
  stage.for_some(lines.size(), [&](size_t i) {
    DetectedLine line = detections[i]->line;
    // Upside down, a digit or two read as others.
    if (way == Way::upside_down && length_of(line) < 2 * line.height) return;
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
  const bool is_sure_of_its_way = stats_of(page).confident_letters >= 40;
  if (mode == LayoutMode::line && stats_of(page).mean() >= 50 * percent) return page;
  const Box inside =
      intersection(context.options.region.value_or(raster.luma.box()), raster.luma.box());
  const std::vector<Box> areas = context.clock.time(
      Stage::detect, [&] { return unexplained_areas(context, raster, page, inside); });
  std::vector<DetectedLine> found =
      context.clock.time(Stage::detect, [&] { return detect(context, raster, areas); });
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
    const auto end_of = [&](const DetectedLine::Knot& knot) {
      return place.inverse({knot.centre.x / pixel, knot.centre.y / pixel});
    };
    const Point start = end_of(detection.line.knots.front());
    const Point end = end_of(detection.line.knots.back());
    const bool against_page = (start.x - end.x) * 3 > std::abs(end.y - start.y) * 2;
    if (against_page &&
        (is_sure_of_its_way || !finds_orientation(mode) || detection.line.upright < 80))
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
  const auto few = std::span(chosen).first(std::min<size_t>(chosen.size(), 8));
  for (const Way way : {Way::upside_down, Way::other_polarity, Way::blurred}) {
    if (read_ribbons(context, raster, inside, page, few, way) >= 2)
      read_ribbons(context, raster, inside, page, std::span(chosen).subspan(few.size()), way);
  }
  page.lines = better_of(std::move(page.lines), std::move(detections));
  return page;
}

}  // namespace recto
