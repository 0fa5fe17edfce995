#include "segment/ribbon.hpp"

#include <cstdlib>

namespace recto {
namespace {

constexpr int end_margin = ribbon::ascent * 5 / 4;

Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

// Its columns are at right angles to the line, so letters on an arc come out upright.
Mesh mesh_along(const DetectedLine& line) {
  constexpr int finer = Mesh::one / DetectedLine::one;
  const int height = line.height;
  const int width = int(int64_t{length_of(line)} * ribbon::ascent / height) + 2 * end_margin;
  const int columns = divide_up(width, ribbon::ascent) + 1;
  Mesh mesh{{width, ribbon::height}, {ribbon::ascent, ribbon::height}, columns, {}};
  for (const int side : {-1, 1}) {
    for (int i = 0; i < columns; ++i) {
      const int distance = i * height - end_margin * height / ribbon::ascent;
      const Point middle = point_along(line, distance);
      const Point way = point_along(line, distance + height) - point_along(line, distance - height);
      const int64_t reach = int64_t{side} * height * finer * ribbon::height / 2;
      const int64_t length = int64_t{std::max(length_of(way), 1)} * ribbon::ascent;
      mesh.nodes.push_back({middle.x * finer - int(way.y * reach / length),
                            middle.y * finer + int(way.x * reach / length)});
    }
  }
  return mesh;
}

// Borders, underlines and streaks, less the parts of letters that cross them. A long stroke through
// the letters may be the headline of their script, and stays.
Runs rules_in(const Runs& ink) {
  constexpr int thickest = ribbon::ascent / 3;
  const Runs across = ink.filtered([&](int y, int i) {
    return (y < ribbon::top - 3 || y >= ribbon::baseline) && ink[i].length() > 2 * ribbon::ascent;
  });
  const Runs down = vertical_strokes(ink, ribbon::ascent * 7 / 4).of_length(1, thickest);
  if (across.count() + down.count() == 0) return united(across, down);
  const Runs rules = united(dilated(across, 0, 1), widened(down, 1));
  const Runs rest = difference(ink, rules);
  const Runs descenders = intersection(smeared(rest, thickest), smeared(rest, -thickest));
  const Runs bars = widened(widened(rest, thickest / 2), -thickest / 2);
  return difference(rules, united(intersection(descenders, dilated(across, 0, 1)),
                                  intersection(bars, widened(down, 1))));
}

// Gives the line the ink that lies in its band, and the marks over and under that.
LineCandidate claim_ink(SegmentedPage& page) {
  const Box whole = page.image.grey->box();
  const Box band{end_margin - ribbon::ascent / 2, ribbon::top,
                 whole.right - end_margin + ribbon::ascent / 2, ribbon::baseline};
  const std::vector<int64_t> in_band = page.ink.areas_in(
      page.ink.runs.filtered([&](int y, int) { return y >= band.top - 2 && y < band.bottom + 2; }));
  LineCandidate line;
  int64_t sizes = 0;
  std::vector<bool> own;
  for (const Component& component : page.ink.all) {
    const Box& box = component.box;
    const bool is_cut = box.top == 0 || box.bottom == whole.bottom;
    const bool along = x_overlap(box, band) * 2 > std::min(box.width(), ribbon::ascent) ||
                       (x_overlap(box, band) > 0 && box.left > 0 && box.right < whole.right);
    // The frame of a sign crosses the band too, but most of it lies outside.
    const bool is_inside = in_band[own.size()] * 5 > component.area * 2;
    const bool is_small = box.width() < 2 * ribbon::ascent && box.height() < ribbon::ascent;
    const bool letter = along && is_inside && y_overlap(box, band) * 3 > ribbon::ascent;
    const bool mark = along && !is_cut && (is_inside || is_small) &&
                      band.grown(ribbon::ascent, 12).contains(box.centre());
    if (letter || mark) (letter ? line.glyphs : line.marks).push_back(int(own.size()));
    own.push_back(letter || mark);
    if (!letter) continue;
    line.area += component.area;
    sizes += component.area * std::min(box.height(), ribbon::ascent);
  }
  line.size = int(sizes / std::max<int64_t>(line.area, 1));
  page.ink.runs.for_each_in(whole, [&](int y, int run) {
    // A letter may touch one of the next line.
    const Box& box = page.ink.all[page.ink.of_run[run]].box;
    const bool strays = (box.top < 6 && y < ribbon::top - 3) ||
                        (box.bottom > whole.bottom - 6 && y >= ribbon::baseline + 7);
    page.owners.push_back(own[page.ink.of_run[run]] && !strays ? 0 : graphic_owner);
  });
  return line;
}

// Whether what was measured on the ink is near enough to what the detector saw.
bool is_plausible(const LineShape& line) {
  return !line.box.empty() && line.ascent * 2 > ribbon::ascent &&
         line.ascent * 3 <= ribbon::ascent * 5 &&
         std::abs(line.baseline.at(line.box.centre().x) - ribbon::baseline) * 5 <
             ribbon::ascent * 2;
}

}  // namespace

Point point_along(const DetectedLine& line, int distance) {
  for (size_t i = 1;; ++i) {
    const Point from = line.knots[i - 1].centre;
    const Point way = line.knots[i].centre - from;
    const int length = std::max(length_of(way), 1);
    if (distance <= length || i + 1 == line.knots.size()) {
      return {from.x + int(int64_t{way.x} * distance / length),
              from.y + int(int64_t{way.y} * distance / length)};
    }
    distance -= length;
  }
}

int length_of(const DetectedLine& line) {
  int length = 0;
  for (size_t i = 1; i < line.knots.size(); ++i)
    length += length_of(line.knots[i].centre - line.knots[i - 1].centre);
  return length;
}

DetectedLine part_of(const DetectedLine& line, int from, int to) {
  DetectedLine part = line;
  part.knots.clear();
  const int steps = std::max((to - from) / (3 * line.height), 1);
  for (int i = 0; i <= steps; ++i)
    part.knots.push_back({point_along(line, from + (to - from) / steps * i), line.height});
  return part;
}

std::vector<DetectedLine> joined(std::vector<DetectedLine> lines) {
  const auto around = [](Point p, int reach) {
    return Box{p.x, p.y, p.x, p.y}.grown(reach, reach);
  };
  // The parts of a line may have been taken to run opposite ways.
  const auto turn = [](DetectedLine& line) {
    std::ranges::reverse(line.knots);
    line.upright = 100 - line.upright;
  };
  for (DetectedLine& line : lines) {
    const Point way = line.knots.back().centre - line.knots.front().centre;
    if (way.x < way.y) turn(line);
  }
  const BoxIndex starts = index_of(lines, 64 * DetectedLine::one, [&](const DetectedLine& line) {
    return around(line.knots.front().centre, 1);
  });
  for (DetectedLine& line : lines) {
    while (!line.knots.empty()) {
      const int height = line.height;
      const Point end = line.knots.back().centre;
      const Point way = end - point_along(line, length_of(line) - height);
      const auto ahead = [&](Point p) {
        return (int64_t{p.x} * way.x + int64_t{p.y} * way.y) / height;
      };
      const auto aside = [&](Point p) { return std::abs(ahead({p.y, -p.x})); };
      // In thirds of the height. The detector may miss a letter of a sideways line.
      const int widest = std::abs(way.y) > std::abs(way.x) ? 5 : 2;
      const int next = starts.nearest_in(around(end, 3 * height), [&](int i) {
        const DetectedLine& other = lines[i];
        if (&other == &line || other.knots.empty()) return unfit;
        const Point step = other.knots.front().centre - end;
        const auto [low, tall] = std::minmax(height, other.height);
        const bool fits =
            ahead(step) * 3 <
                (std::min(length_of(line), length_of(other)) > 3 * height ? widest : 2) * height &&
            aside(step) * 2 < height &&
            ahead(point_along(other, height) - end - step) * 4 > 3 * height &&
            ahead(other.knots.back().centre - end) > height && tall < 2 * low &&
            (line.light > 50) == (other.light > 50);
        return fits ? length_of(step) : unfit;
      });
      if (next < 0) break;
      line.score = std::max(line.score, lines[next].score);
      bool is_past = false;
      for (const DetectedLine::Knot& knot : std::exchange(lines[next].knots, {})) {
        is_past |= ahead(knot.centre - end) > height;
        if (is_past) line.knots.push_back(knot);
      }
    }
  }
  std::erase_if(lines, [](const DetectedLine& line) { return line.knots.empty(); });
  for (DetectedLine& line : lines) {
    if (line.upright < 50) turn(line);
  }
  return lines;
}

SegmentedPage cut_ribbon(const StageContext& context, const Raster& raster, const Box& inside,
                         const DetectedLine& line, Lettering lettering, bool square_script,
                         bool may_correct) {
  SegmentedPage page{PreparedPage()};
  const auto mesh = std::make_shared<const Mesh>(mesh_along(line));
  page.image.grey =
      GreyImage(black_on_white(context, raster, inside, *mesh, line.light, lettering));
  page.image.zoom =
      std::max(OrientedImage::zoom_one * ribbon::ascent * DetectedLine::one / line.height, 1);
  page.image.mesh = mesh;
  page.square_script = square_script;
  page.text_size = ribbon::ascent * 3 / 4;
  const Point cells{divide_up(mesh->size.x, cell_size), ribbon::height / cell_size};
  page.light.paper = Plane(cells.x, cells.y, 255);
  const Runs dark = darker_than(context, *page.image.grey, Plane(cells.x, cells.y, 156));
  page.rules.mask = rules_in(dark);
  page.ink = find_components(difference(dark, page.rules.mask));

  if (LineCandidate candidate = claim_ink(page); !candidate.glyphs.empty()) {
    candidate.fit(page);
    page.lines = {shape_of(page, candidate)};
    measure_line(page, 0);
  }
  if (!page.lines.empty() && may_correct && page.lines[0].letters > 1 &&
      page.lines[0].ascent * 4 > ribbon::ascent * 5 && page.lines[0].ascent < 2 * ribbon::ascent) {
    DetectedLine taller = line;
    taller.height = line.height * std::min(page.lines[0].ascent, 36) / ribbon::ascent;
    return cut_ribbon(context, raster, inside, taller, lettering, square_script, false);
  }
  if (page.lines.empty() || !is_plausible(page.lines[0])) {
    const Box box{end_margin - 4, ribbon::top, mesh->size.x - end_margin + 4, ribbon::baseline + 6};
    constexpr int64_t y = ribbon::baseline * Baseline::one;
    page.lines = {{box, box, Baseline(0, 1, {y, y}), 0, page.text_size, ribbon::ascent, 6}};
  }
  LineShape& shape = page.lines[0];
  const bool only_small_letters =
      shape.x_height == shape.ascent && shape.ascent * 5 < ribbon::ascent * 4 && shape.letters > 1;
  shape.inferred_ascent = only_small_letters ? ribbon::ascent : shape.ascent;
  return page;
}

}  // namespace recto
