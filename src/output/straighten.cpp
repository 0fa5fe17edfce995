#include "output/straighten.hpp"

#include <cstdlib>
#include <new>

#include "image/leptonica.hpp"
#include "image/samples.hpp"
#include "kernels/kernels.hpp"
#include "output/encode.hpp"
#include "output/lines.hpp"
#include "prepare/cells.hpp"
#include "prepare/remap.hpp"
#include "prepare/resample.hpp"

namespace recto {
namespace {

// From a level and flat picture of the whole raster, at its own scale.
Mesh mesh_of(const Page& page) {
  constexpr int pitch = 32;
  const Box frame = page.upright(Box{0, 0, page.size.x, page.size.y});
  Mesh mesh{{frame.width(), frame.height()},
            {pitch, pitch},
            divide_up(frame.width(), pitch) + 1,
            {},
            page.upright.then(translation(-frame.left, -frame.top))};
  const Transform back = mesh.approximation.inverse();
  for (int y = 0; y < mesh.size.y + pitch; y += pitch) {
    for (int x = 0; x < mesh.size.x + pitch; x += pitch) {
      mesh.nodes.push_back(
          page.mesh ? page.mesh->exactly_at(back.then(page.mesh->approximation)(Point{x, y}))
                    : in_mesh_units(back)(Point{x * Mesh::one, y * Mesh::one}));
    }
  }
  return mesh;
}

template <typename Move>
void move_text(Page& page, const Move& move) {
  for (Block& block : page.blocks) {
    for (Paragraph& paragraph : block.paragraphs) {
      for (Line& line : paragraph.lines) {
        std::ranges::transform(line.quad, line.quad.begin(), move);
        for (Word& word : line.words) std::ranges::transform(word.quad, word.quad.begin(), move);
      }
    }
  }
}

template <typename Visit>
void for_each_cell(const Box& cells, const Visit& visit) {
  for (int y = cells.top; y < cells.bottom; ++y) {
    for (int x = cells.left; x < cells.right; ++x) visit(Point{x, y});
  }
}

int level_at(const Plane& plane, Point p) { return plane.row(p.y)[p.x]; }

// How many cells lie from `start` to the last that is as bright as the paper before it. What is
// printed on the way does not end the paper.
int paper_beyond(const Plane& ground, Point start, Point way) {
  int paper = level_at(ground, start) * 16;
  int last = 0;
  for (int step = 1; ground.box().contains(Point{start.x + way.x * step, start.y + way.y * step});
       ++step) {
    const int change =
        level_at(ground, {start.x + way.x * step, start.y + way.y * step}) * 16 - paper;
    if (std::abs(change) * 10 > paper) continue;
    paper += change / 3;
    last = step;
  }
  return last;
}

// The cells of the sheet, around those of its `text`.
Box find_sheet(const Plane& ground, const Box& text) {
  if (text.empty()) return ground.box();
  const auto margin = [&](const Box& edge, Point way) {
    std::vector<int> lengths;
    for_each_cell(edge, [&](Point start) { lengths.push_back(paper_beyond(ground, start, way)); });
    return percentile(std::move(lengths), 70);
  };
  const auto [left, top, right, bottom] = text;
  return {left - margin({left, top, left + 1, bottom}, {-1, 0}),
          top - margin({left, top, right, top + 1}, {0, -1}),
          right + margin({right - 1, top, right, bottom}, {1, 0}),
          bottom + margin({left, bottom - 1, right, bottom}, {0, 1})};
}

// A cell under each line that is darker than its ground.
std::vector<Point> under_dark_text(const Page& page, const Plane& luma) {
  std::vector<Point> found;
  for_each_line(page, [&](const Line& line, const Paragraph& /*paragraph*/) {
    const Box box = intersection(bounds(line.quad), luma.box());
    Histogram levels;
    for_each_cell(box, [&](Point p) { levels.add(level_at(luma, p)); });
    if (2 * levels.percentile(50) > levels.percentile(3) + levels.percentile(97))
      found.push_back({box.centre().x / cell_size, box.centre().y / cell_size});
  });
  return found;
}

// For each cell, the level of the nearest bare paper. That is what can be `reached` from the text
// with no sudden step in brightness, so bars and pictures keep their tone.
Plane paper_levels(const Plane& ground, std::vector<Point> reached, std::span<const Box> pictures) {
  Plane paper(ground.width(), ground.height(), reached.empty() ? 255 : 0);
  const auto spread = [&](const auto& level_of) {
    for (size_t i = 0; i < reached.size(); ++i) {
      for (const Point way : {Point{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const Point to{reached[i].x + way.x, reached[i].y + way.y};
        if (!paper.box().contains(to) || level_at(paper, to) != 0) continue;
        paper.row(to.y)[to.x] = uint8_t(level_of(reached[i], to));
        if (level_at(paper, to) != 0) reached.push_back(to);
      }
    }
  };
  for (const Point p : reached) paper.row(p.y)[p.x] = uint8_t(std::max(level_at(ground, p), 1));
  spread([&](Point from, Point to) {
    const bool is_step =
        std::abs(level_at(ground, to) - level_at(ground, from)) * 12 > level_at(ground, from);
    const auto holds_it = [&](const Box& box) { return box.contains(to); };
    return is_step || std::ranges::any_of(pictures, holds_it) ? 0 : level_at(ground, to);
  });
  spread([&](Point from, Point /*to*/) { return level_at(paper, from); });
  return paper;
}

// The colour of the light, which is that of most of the sheet.
int cast_of(const Plane& chroma, const Box& cells) {
  Histogram levels;
  for_each_cell(cells, [&](Point p) { levels.add(chroma.row(p.y * cell_size)[p.x * cell_size]); });
  return levels.percentile(50) - 128;
}

}  // namespace

StraightPage straightened(const Page& page, const PageSource& source) {
  ThreadPool pool(1);
  const Deadline deadline;
  const StageContext context{source.kernels->image, pool, deadline, source.limits};
  const Mesh mesh = mesh_of(page);
  // The raster, and three planes and a picture of the level frame.
  check_page_memory(source.limits, 2 * int64_t{page.size.x} * page.size.y +
                                       8 * int64_t{mesh.size.x} * mesh.size.y);
  const Raster raster = source.image->decode(source.index, *source.kernels, source.limits, {});
  const auto flat = [&](const Plane& plane, bool halved) {
    return plane.empty() ? Plane()
                         : remapped(context, plane, raster.luma.box(), mesh,
                                    {0, 0, mesh.size.x, mesh.size.y}, halved);
  };
  const Plane luma = flat(raster.luma, false);
  const Plane blue = flat(raster.blue, true);
  const Plane red = flat(raster.red, true);

  Page moved = page;
  const auto flattened = [&](Point point) { return mesh.flattened(point); };
  move_text(moved, flattened);
  std::vector<Box> pictures;
  for (const Block& block : page.blocks) {
    Quad outline = corners(block.box);
    std::ranges::transform(outline, outline.begin(), flattened);
    if (block.kind == BlockKind::picture) pictures.push_back(cells_of(bounds(outline)));
  }
  const Plane ground = darkest_near(
      context.kernels, lightest_near(context.kernels, summarise(context, luma).ground, 2), 2);
  const Plane levels = paper_levels(ground, under_dark_text(moved, luma), pictures);
  Box cells;
  for_each_line(moved, [&](const Line& line, const Paragraph& /*paragraph*/) {
    cells = united(cells, cells_of(intersection(bounds(line.quad), luma.box())));
  });
  cells = find_sheet(ground, cells);
  const Box crop = intersection(pixels_of(cells), luma.box());
  move_text(moved, [&](Point p) { return Point{p.x - crop.left, p.y - crop.top}; });
  moved.size = {crop.width(), crop.height()};
  moved.quarter_turns = 0;
  moved.mirrored = false;
  // A fax has been given square pixels.
  moved.resolution.x = moved.resolution.y = std::max(page.resolution.x, page.resolution.y);

  const Plane paper =
      with_height(context.kernels, with_width(context.kernels, levels, levels.width() * cell_size),
                  levels.height() * cell_size);
  const Point cast = blue.empty() ? Point{} : Point{cast_of(blue, cells), cast_of(red, cells)};
  const LeptonicaSilence silence;
  const PixPtr pix(pixCreate(crop.width(), crop.height(),
                             raster.bilevel ? 1
                             : blue.empty() ? 8
                                            : 32));
  if (!pix) throw std::bad_alloc();
  for_each_cell(crop, [&](Point p) {
    // Past white, so that the grain of the paper goes.
    const int gain = 268 * 256 / std::max<int>(paper.row(p.y)[p.x], 32);
    const int level = std::min(luma.row(p.y)[p.x] * gain >> 8, 255);
    uint32_t value = raster.bilevel ? uint32_t{level < 128} : uint32_t(level);
    if (!blue.empty()) {
      const auto chroma = [&](const Plane& plane, int of_light) {
        const int offset = plane.row(p.y)[p.x] - 128 - of_light * level / 255;
        const bool is_paper = level > 240 && std::abs(offset) < 20;
        return is_paper ? 128 : std::clamp(128 + offset * gain / 256, 0, 255);
      };
      const Rgba rgb = rgb_of(level, chroma(blue, cast.x), chroma(red, cast.y));
      value = uint32_t{rgb[0]} << 24 | rgb[1] << 16 | rgb[2] << 8;
    }
    pixSetPixel(pix.get(), p.x - crop.left, p.y - crop.top, value);
  });
  return {Image(FileBytes::own(raster.bilevel ? encode_png(pix.get()) : encode_jpeg(pix.get())),
                source.image->name()),
          std::move(moved)};
}

}  // namespace recto
