// Reads what the detector finds where the page's ink has not explained the picture.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "engine/confidence.hpp"
#include "engine/place.hpp"
#include "engine/ribbons.hpp"
#include "engine/search.hpp"
#include "engine/stages.hpp"
#include "engine/sureness.hpp"
#include "segment/ribbon.hpp"

namespace recto {
namespace {

constexpr int pixel = DetectedLine::one;
constexpr int fair_score = 72;  // Of the detector.

// Whether the two have about the same length and height.
bool is_same_line(const LineShape& inked, int length, int height) {
  return std::abs(inked.box.width() - length) * 7 <= length && inked.ascent * 3 > height * 2 &&
         inked.ascent < 2 * height;
}

// Also notes in each of the page's lines how much of it the detector has seen.
std::vector<Detection> compared_with_ink(std::vector<DetectedLine> detected, const Raster& raster,
                                         PageRecord& page, bool calibrated) {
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
      bool has_ink = false;  // A word that is too dim for the threshold leaves a gap in its line.
      page.source->ink.runs.for_each_in(square.grown(side / 4, -side / 4),
                                        [&](int, int) { has_ink = true; });
      explained += is_read && has_ink ? 1 : 0;
    }
    Detection detection{.line = std::move(line),
                        .is_read = steps - explained <= std::min(steps / 10, 1)};
    for (const auto& [i, area] : shared) {
      LineRecord& rival = page.lines[i];
      const int64_t whole = int64_t{rival.shape().box.width()} * rival.shape().ascent;
      const bool is_beside = good[i] && rival.shape().ascent > 3 * side;
      if (is_beside || area * 3 < std::min(whole, int64_t{side} * side * steps)) continue;
      detection.rivals.push_back(i);
      rival.detected = std::clamp(rival.detected + int(area * detection.line.score / whole), 0,
                                  std::max(rival.detected, detection.line.score));
    }
    // Tesseract's models are slow, and unsure of much that they read well, so a line that has only
    // been found again is not worth a second reading.
    if (!calibrated && detection.rivals.size() == 1) {
      const LineRecord& rival = page.lines[detection.rivals[0]];
      const auto length = int(int64_t{length_of(detection.line)} * side / detection.line.height);
      detection.is_read |= sureness_of(rival) >= 15 && is_same_line(rival.shape(), length, side);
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
    const Point to = place.inverse(detection.line.knots.back().pixel());
    const Point from = place.inverse(detection.line.knots.front().pixel());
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
  // A long line of the page is the better evidence of layout than pieces, above all several.
  std::vector<int> handicap(lines.size(), 100);
  for_each_pair([&](int ink, int ribbon) {
    const bool is_piece = lines[ribbon].box.width() * 10 < lines[ink].box.width() * 9;
    if (worth[ribbon] > 0)
      handicap[ink] += is_piece && is_long_print(lines[ink]) ? handicap[ink] - 85 : 3;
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
  if (mode == LayoutMode::line && stats_of(page).mean() >= 50 * percent) return page;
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
  std::vector<Detection> detections = compared_with_ink(
      std::move(found), raster, page, context.engine.language(0).model.family().multilingual);
  read_ribbons(context, raster, page, detections);
  page.lines = better_of(std::move(page.lines), std::move(detections));
  return page;
}

}  // namespace recto
