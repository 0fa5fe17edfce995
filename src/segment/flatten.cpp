// The slopes of the lines make one field and those of the margins another. The rows and columns of
// the mesh are curves that follow them. All of it is worked out in the deskewed frame.
#include "segment/flatten.hpp"

#include <cstdlib>

#include "segment/deskew.hpp"
#include "segment/ribbon.hpp"

namespace recto {
namespace {

constexpr int slope_one = 1024;
constexpr size_t most_samples = 600;
constexpr int most_cells = 32;  // Of the mesh, along its longer side.

// For margins, x and y are exchanged.
struct Slope {
  Point at;
  int rise;
};

Slope slope_between(Point from, Point to) {
  return {{(from.x + to.x) / 2, (from.y + to.y) / 2},
          (to.y - from.y) * slope_one / std::max(to.x - from.x, 1)};
}

bool is_long(const LineShape& line) {
  return line.box.width() >= 6 * line.ascent && line.regular_percent >= 40;
}

std::vector<Slope> slopes_of_lines(const SegmentedPage& page) {
  const Transform deskew = in_mesh_units(deskewing(page));
  std::vector<Slope> slopes;
  for (const LineShape& line : page.lines) {
    if (!is_long(line)) continue;
    const int parts = line.box.width() / (4 * line.ascent);
    const auto knot = [&](int part) {
      const int x = line.box.left + line.box.width() * part / parts;
      const Point exact = deskew(Point{x * Mesh::one, int(line.baseline.exactly_at(x))});
      return Point{exact.x / 16, exact.y / 16};
    };
    for (int part = 0; part < parts; ++part) {
      const auto [at, rise] = slope_between(knot(part), knot(part + 1));
      slopes.push_back({{at.x / 16, at.y / 16}, rise});
    }
  }
  return slopes;
}

// The detector follows lines whose ink is too steep or broken to make one.
void add_detected(const SegmentedPage& page, std::span<const DetectedLine> lines,
                  std::vector<Slope>& slopes) {
  const Transform to_page = in_mesh_units(page.image.from_raster.then(deskewing(page)));
  constexpr int finer = Mesh::one / DetectedLine::one;
  for (const DetectedLine& line : lines) {
    const int length = length_of(line);
    const int parts = length / (4 * line.height);
    const auto knot = [&](int part) {
      const Point at = point_along(line, int(int64_t{length} * part / parts));
      const Point exact = to_page(Point{at.x * finer, at.y * finer});
      return Point{exact.x / 16, exact.y / 16};
    };
    for (int part = 0; part < parts; ++part) {
      const auto [from, to] =
          std::minmax({knot(part), knot(part + 1)}, [](Point a, Point b) { return a.x < b.x; });
      if (std::abs(to.y - from.y) > to.x - from.x) continue;
      const auto [at, rise] = slope_between(from, to);
      slopes.push_back({{at.x / 16, at.y / 16}, rise});
    }
  }
}

// A long thin stroke is a rule, however it bends. Among the short cells of a table it is the best
// evidence.
void add_strokes(const SegmentedPage& page, const Components& ink, std::vector<Slope>& slopes) {
  const int step = 4 * page.text_size;
  const Transform deskew = in_mesh_units(deskewing(page));
  for (int i = 0; i < int(ink.all.size()); ++i) {
    const Box& box = ink.all[i].box;
    if (box.width() < 3 * step || box.height() * 2 > box.width() ||
        ink.all[i].area * 2 > int64_t{box.width()} * page.text_size)
      continue;
    struct Sums {
      int64_t x = 0;
      int64_t y = 0;
      int64_t pixels = 0;
    };
    std::vector<Sums> parts(size_t(box.width() / step + 1));
    ink.for_each_run(i, [&](int y, int run) {
      for (int x = ink.runs[run].left; x < ink.runs[run].right; ++x) {
        Sums& part = parts[(x - box.left) / step];
        part = {part.x + x, part.y + y, part.pixels + 1};
      }
    });
    const auto centre = [&](const Sums& part) {
      const Point exact = deskew(
          Point{int(part.x * Mesh::one / part.pixels), int(part.y * Mesh::one / part.pixels)});
      return Point{exact.x / 16, exact.y / 16};
    };
    for (size_t n = 1; n + 1 < parts.size(); ++n) {
      const auto [at, rise] = slope_between(centre(parts[n - 1]), centre(parts[n]));
      slopes.insert(slopes.end(), 2, {{at.x / 16, at.y / 16}, rise});
    }
  }
}

// Wherever five lines in a row start, or end, on one straight edge.
void add_margins(const SegmentedPage& page, int Box::*side, std::vector<Slope>& slopes) {
  const Transform deskew = deskewing(page);
  const BoxIndex ends = index_of(page.lines, 4 * page.text_size, [&](const LineShape& line) {
    const Point end = deskew(Point{line.box.*side, line.baseline.at(line.box.*side)});
    return is_long(line) ? Box{end.y, end.x, end.y + 1, end.x + 1} : Box{};
  });
  for (size_t first = 0; first < page.lines.size(); ++first) {
    const int size = page.lines[first].ascent;
    std::vector<Point> edge;
    for (int i = int(first); i >= 0 && !ends[i].empty() && edge.size() < 5;) {
      const Point end = edge.emplace_back(Point{ends[i].left, ends[i].top});
      i = ends.nearest_in({end.x + size, end.y - size, end.x + 4 * size, end.y + size},
                          [&](int next) { return ends[next].left; });
    }
    if (edge.size() < 5) continue;
    const Slope slope = slope_between(edge.front(), edge.back());
    const auto is_on_edge = [&](Point end) {
      return std::abs(edge[0].y + (end.x - edge[0].x) * slope.rise / slope_one - end.y) * 4 <= size;
    };
    if (std::ranges::all_of(edge, is_on_edge)) slopes.push_back(slope);
  }
}

// The mean of the middle half of the `slopes`, which are sorted, with the nearest counting most.
int slope_near(const std::vector<Slope>& slopes, Point point, int reach) {
  std::vector<int64_t> weights;
  int64_t total = 0;
  for (const auto& [at, rise] : slopes) {
    const int64_t dx = at.x - point.x;
    const int64_t dy = at.y - point.y;
    const int64_t near = 16384 * int64_t{reach} * reach / (dx * dx + dy * dy + reach * reach);
    total += weights.emplace_back(near * near * near + 1);
  }
  int64_t sum = 0;
  for (int64_t i = 0, seen = 0; i < int64_t(slopes.size()); seen += weights[i++]) {
    const int64_t part = std::min(seen + weights[i], total * 3 / 4) - std::max(seen, total / 4);
    if (part > 0) sum += part * 1024 / total * slopes[i].rise;
  }
  return int(sum / 512);
}

// One curve for each of `count.y` rows, which are `pitch` apart from `origin` where they pass the
// middle of the text.
std::vector<Baseline> curves_along(std::vector<Slope> slopes, Point origin, Point count, int pitch,
                                   int middle, int reach) {
  const size_t step = slopes.size() / most_samples + 1;
  for (size_t i = 0; i * step < slopes.size(); ++i) slopes[i] = slopes[i * step];
  slopes.resize((slopes.size() + step - 1) / step);
  sort_by(slopes, [](const Slope& slope) { return slope.rise; });
  const int start = std::clamp((middle - origin.x + pitch / 2) / pitch, 0, count.x - 1);
  std::vector<Baseline> curves;
  std::vector<int64_t> above(size_t(count.x), INT32_MIN);
  for (int row = 0; row < count.y; ++row) {
    std::vector<int64_t> knots(above.size(), int64_t{origin.y + row * pitch} * Mesh::one);
    for (const int way : {-1, 1}) {
      for (int i = start + way; i >= 0 && i < count.x; i += way) {
        const Point at{origin.x + i * pitch - way * pitch / 2, int(knots[i - way] / Mesh::one)};
        const int64_t rise = int64_t{slope_near(slopes, at, reach)} * pitch * Mesh::one / slope_one;
        knots[i] = std::max(knots[i - way] + way * rise, above[i] + pitch * Mesh::one / 2);
      }
    }
    curves.emplace_back(origin.x, pitch, above = knots);
  }
  return curves;
}

// The slope that a fifth of them exceed, and 0 if they are too few to tell.
int steepness(const std::vector<Slope>& slopes, size_t least) {
  std::vector<int> rises;
  for (const Slope& slope : slopes) rises.push_back(std::abs(slope.rise));
  return rises.size() < least ? 0 : percentile(std::move(rises), 80);
}

std::vector<Slope> slopes_of_margins(const SegmentedPage& page) {
  std::vector<Slope> margins;
  for (const auto side : {&Box::left, &Box::right}) add_margins(page, side, margins);
  if (margins.size() < 4) margins.clear();
  return margins;
}

bool are_steep(const std::vector<Slope>& lines, const std::vector<Slope>& margins) {
  return steepness(lines, 24) >= slope_one / 50 || steepness(margins, 8) >= slope_one / 25;
}

}  // namespace

bool looks_bent(const SegmentedPage& page) {
  return are_steep(slopes_of_lines(page), slopes_of_margins(page));
}

std::optional<Mesh> flattening(const SegmentedPage& page, std::span<const DetectedLine> detected,
                               int scale_percent) {
  std::vector<Slope> lines = slopes_of_lines(page);
  add_detected(page, detected, lines);
  const std::vector<Slope> margins = slopes_of_margins(page);
  if (lines.empty() || !are_steep(lines, margins)) return {};
  add_strokes(page, page.ink, lines);
  add_strokes(page, find_components(page.rules.mask.of_length(4)), lines);

  const Box whole = deskewing(page)(page.image.grey->box());
  const int pitch = divide_up(std::max(whole.width(), whole.height()), most_cells);
  const Point count{divide_up(whole.width(), pitch) + 1, divide_up(whole.height(), pitch) + 1};
  const Point middle = box_around(lines, [](const Slope& slope) {
                         return Box{slope.at.x, slope.at.y, slope.at.x + 1, slope.at.y + 1};
                       }).centre();
  const std::vector<Baseline> rows =
      curves_along(lines, {whole.left, whole.top}, count, pitch, middle.x, 14 * page.text_size);
  const std::vector<Baseline> columns = curves_along(
      margins, {whole.top, whole.left}, {count.y, count.x}, pitch, middle.y, 30 * page.text_size);

  const Transform from_raster = page.image.from_raster.then(deskewing(page));
  const Transform to_raster = in_mesh_units(from_raster.inverse());
  const int flat_pitch = std::max(percent_of(pitch, scale_percent), 1);
  Mesh mesh{{(count.x - 1) * flat_pitch, (count.y - 1) * flat_pitch},
            {flat_pitch, flat_pitch},
            count.x,
            {},
            from_raster.then(translation(-whole.left, -whole.top))
                .then(scaling({pitch, pitch}, {flat_pitch, flat_pitch}))};
  for (const Baseline& row : rows) {
    for (const Baseline& column : columns) {
      int x = column.at(middle.y);
      for (int step = 0; step < 5; ++step) x = column.at(row.at(x));
      mesh.nodes.push_back(to_raster(Point{x * Mesh::one, int(row.exactly_at(x))}));
    }
  }
  return mesh;
}

}  // namespace recto
