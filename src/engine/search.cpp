#include "engine/search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "engine/place.hpp"
#include "engine/sureness.hpp"
#include "segment/ribbon.hpp"

namespace recto {
namespace {

constexpr int pixel = DetectedLine::one;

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
                                   const PageRecord& page, const std::vector<bool>& good) {
  const SegmentedPage& source = *page.source;
  const Box inside = context.inside(raster);
  std::array<int64_t, 2> lengths{};  // Of the lines that read badly, and of the others.
  for (size_t i = 0; i < good.size(); ++i)
    lengths[good[i] ? 1 : 0] += page.lines[i].shape().box.width();
  const bool most_are_bad = std::ranges::count(good, true) * 2 <= std::ssize(good);
  if (lengths[0] * (most_are_bad ? 4 : 2) >= lengths[1] || page.survey) return {inside};
  const RasterMapping place(source.image, raster.luma.size());
  Plane marks = marked_cells(context.for_stage(), raster, source);
  const int size = std::min(source.text_size, 24);
  for (const Rule& rule : source.rules.lines) set_cells(marks, rule.box.grown(2, 2), 255);
  for (size_t i = 0; i < good.size(); ++i) {
    // The ground between reversed letters may have been taken for rules.
    if (!good[i] && page.lines[i].shape().ascent > 2 * source.text_size)
      set_cells(marks, page.lines[i].shape().box.grown(size, 0), 0);
  }
  for (size_t i = 0; i < good.size(); ++i) {
    if (!good[i]) continue;
    const Box& box = page.lines[i].shape().box;
    if (size >= 12 || raster.blue.empty()) {
      set_cells(marks, box.grown(4, 4), 255);
      continue;
    }
    // The cells around small lines would cover a dim word among them.
    source.ink.runs.for_each_in(box.grown(4, 4), [&](int y, int run) {
      const auto [left, right] = source.ink.runs[run];
      set_cells(marks, Box{left, y, right, y + 1}.grown(2, 1), 255);
    });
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
        std::max(box.width(), box.height()) < size * 3 / 2 + cell_size)
      continue;
    lines.for_each_in(box.grown(2 * size, -size / 4), [&](int i) { box = united(box, lines[i]); });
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
  // A whole page may be searched at a smaller size than its parts are.
  return pixels > std::min<int64_t>(inside.area() * 3 / 4, 6'000'000) ? std::vector{inside} : areas;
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

// In the raster's pixels, of the lines that have read well; 0 if they are few.
int usual_height(const PageRecord& page, const std::vector<bool>& good) {
  Histogram heights(1024);
  for (size_t i = 0; i < good.size(); ++i) {
    const LineShape& shape = page.lines[i].shape();
    if (good[i]) heights.add(page.source->image.unzoomed(shape.ascent), shape.letters);
  }
  return heights.total() < 40 ? 0 : heights.percentile(30);
}

std::vector<DetectedLine> detect(const PageContext& context, const Raster& raster,
                                 const PageRecord& page, const std::vector<bool>& good,
                                 std::span<const Box> areas) {
  const RasterMapping place(page.source->image, raster.luma.size());
  const BoxIndex read = index_of(page.lines, 64, [&](const LineRecord& line) {
    return good[&line - page.lines.data()] ? line.shape().box.grown(line.shape().ascent, 0) : Box{};
  });
  const auto is_unread = [&](const DetectedLine& line) {
    return std::ranges::any_of(line.knots, [&](const DetectedLine::Knot& knot) {
      const Point at = place.inverse(knot.pixel());
      return !read.any_in({at.x, at.y, at.x + 1, at.y + 1});
    });
  };
  const Detector& detector = context.engine.detector();
  const DetectorContext tools = context.for_detector();
  const int height = usual_height(page, good);
  std::vector<std::vector<DetectedLine>> found(areas.size());
  tools.pool.for_each(areas.size(), [&](size_t i) {
    Survey survey = page.survey ? *page.survey : detector.survey(tools, raster, areas[i], height);
    found[i] = detector.find_lines(tools, raster, std::move(survey), is_unread);
    std::erase_if(found[i], [&](const DetectedLine& line) {
      // Much that is not text looks a little like a short word.
      const int least_score = length_of(line) >= 4 * line.height ? 55 : 70;
      return line.score < least_score || !is_visible(raster, line);
    });
  });
  std::vector<DetectedLine> lines;
  for (auto& of_area : found) std::ranges::move(of_area, std::back_inserter(lines));
  return joined(std::move(lines));
}

// Short upright strokes along the page's long rules, and down the gaps that part long lines in two
// rows close together. Each is a pixel wide.
BoxIndex column_dividers(const PageRecord& page) {
  const int size = std::max(page.source->text_size, 4);
  std::vector<Box> dividers;
  for (const auto& [box, from, to, vertical] : page.source->rules.lines) {
    if (!vertical || box.height() < 14 * size) continue;
    for (int y = box.top; y < box.bottom; y += 8 * size) {
      const int x = from.x + int(int64_t{to.x - from.x} * (y - box.top) / box.height());
      dividers.push_back({x, y, x + 1, std::min(y + 8 * size, box.bottom)});
    }
  }
  const BoxIndex lines = index_of(page.lines, 64, [](const LineRecord& line) {
    return is_long_print(line) ? line.shape().box : Box{};
  });
  const BoxIndex gaps = index_of(lines.boxes(), 64, [&](const Box& left) {
    const int y = left.centre().y;
    const int right = lines.nearest_in({left.right, y, left.right + 5 * size, y + 1},
                                       [&](int i) { return lines[i].left; });
    return left.empty() || right < 0 ? Box{} : Box{left.right, y, lines[right].left, y + 1};
  });
  for (const Box& upper : gaps.boxes()) {
    gaps.for_each_in({upper.left, upper.bottom, upper.right, upper.top + 7 * size}, [&](int i) {
      const int x = (std::max(upper.left, gaps[i].left) + std::min(upper.right, gaps[i].right)) / 2;
      const Box divider{x, upper.top - size, x + 1, gaps[i].bottom + size};
      if (!lines.any_in(divider)) dividers.push_back(divider);
    });
  }
  return {std::move(dividers), 64};
}

std::vector<DetectedLine> cut_at_columns(std::vector<DetectedLine> lines, const Raster& raster,
                                         const PageRecord& page) {
  const RasterMapping place(page.source->image, raster.luma.size());
  const BoxIndex dividers = column_dividers(page);
  std::vector<DetectedLine> parts;
  for (DetectedLine& line : lines) {
    const int length = length_of(line);
    const auto on_page = [&](int distance) {
      const Point at = point_along(line, distance);
      return place.inverse({at.x / pixel, at.y / pixel});
    };
    const bool is_body_text =
        line.height / pixel < page.source->image.unzoomed(3 * page.source->text_size);
    const int step = std::max(line.height / 4, 1);
    int start = 0;
    for (int at = line.height; is_body_text && at + step + line.height < length; at += step) {
      const Point a = on_page(at);
      const Point b = on_page(at + step);
      if (at < start + line.height || std::abs(b.y - a.y) >= std::abs(b.x - a.x) ||
          !dividers.any_in({std::min(a.x, b.x), a.y, std::max(a.x, b.x), a.y + 1}))
        continue;
      parts.push_back(part_of(line, start, at - step));
      start = at + 2 * step;
    }
    parts.push_back(start == 0 ? std::move(line) : part_of(line, start, length));
  }
  return parts;
}

}  // namespace

Search search_unexplained(const PageContext& context, const Raster& raster,
                          const PageRecord& page) {
  const std::vector<bool> good = well_read(page);
  Search search{unexplained_areas(context, raster, page, good), {}};
  if (!search.areas.empty())
    search.lines = cut_at_columns(detect(context, raster, page, good, search.areas), raster, page);
  return search;
}

}  // namespace recto
