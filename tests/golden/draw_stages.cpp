// Draws a page after each of the first stages, for docs/architecture.md: `make stage-pictures`.
#include <cstdio>
#include <fstream>

#include "base/byte_reader.hpp"
#include "engine/orientation.hpp"
#include "engine/strips.hpp"
#include "image/image.hpp"
#include "output/encode.hpp"

using namespace recto;

namespace {

void save(const Plane& picture, const std::string& path) {
  const PixelView pixels{picture.row(0), picture.size(), picture.stride(), PixelFormat::grey, {}};
  std::ofstream(path, std::ios::binary) << as_text(encode_png(pixels));
}

void fill(Plane& picture, const Box& box, uint8_t level) {
  const Box inside = intersection(box, picture.box());
  for (int y = inside.top; y < inside.bottom; ++y)
    std::fill_n(picture.row(y) + inside.left, inside.width(), level);
}

void fill(Plane& picture, const Runs& runs, uint8_t level) {
  runs.for_each_in(picture.box(), [&](int y, int i) {
    fill(picture, {runs[i].left, y, runs[i].right, y + 1}, level);
  });
}

Plane ink_picture(const PreparedPage& page) {
  Plane picture(page.image.grey->width(), page.image.grey->height(), 255);
  fill(picture, page.rules.mask, 170);
  fill(picture, page.ink.runs, 0);
  return picture;
}

Plane lines_picture(const SegmentedPage& page) {
  Plane picture(page.image.grey->width(), page.image.grey->height(), 255);
  for (const LineShape& line : page.lines) fill(picture, line.box.grown(1, 1), 221);
  fill(picture, page.ink.runs, 136);
  for (const LineShape& line : page.lines) {
    for (int x = line.box.left; x < line.box.right; ++x)
      fill(picture, {x, line.baseline.at(x), x + 1, line.baseline.at(x) + 1}, 0);
  }
  return picture;
}

// As many as fit in a picture of the page's size.
Plane strips_picture(const PageContext& context, const PageRecord& page) {
  constexpr int gap = 5;
  Plane picture(page.source->image.grey->width(), page.source->image.grey->height(), 136);
  const int height = context.engine.language(0).network.height();
  Point at{gap, gap};
  for (const LineRecord& line : page.lines) {
    const Plane strip = cut_line(context.engine.kernels().image, *line.source, line.index,
                                 crop_of({&context, &line}, *page.script), height);
    if (at.x + strip.width() > picture.width()) at = {gap, at.y + height + gap};
    if (!picture.box().contains(Point{at.x + strip.width() - 1, at.y + height - 1})) break;
    for (int y = 0; y < height; ++y)
      std::copy_n(strip.row(y), strip.width(), picture.row(at.y + y) + at.x);
    at.x += strip.width() + gap;
  }
  return picture;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw Error(Status::argument, "usage: draw-stages IMAGE FOLDER");
  const std::string folder = arguments[2];
  const EngineCore engine({});
  const PageContext context(engine);
  const Raster raster = Image::open(arguments[1]).decode(0, engine.kernels(), engine.limits(), {});
  const PageRecord page = segment_raster(context, raster);
  save(ink_picture(*page.source), folder + "/ink.png");
  save(lines_picture(*page.source), folder + "/lines.png");
  save(strips_picture(context, page), folder + "/strips.png");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
