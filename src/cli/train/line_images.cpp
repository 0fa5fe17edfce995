#include "cli/train/line_images.hpp"

#include <algorithm>
#include <cstdlib>

#include "api/objects.hpp"
#include "base/byte_reader.hpp"
#include "image/encode.hpp"
#include "prepare/colour.hpp"
#include "prepare/resample.hpp"
#include "train/truth/cut_line.hpp"

namespace recto::cli {
namespace {

// The quadrilateral touches the ink, whose grey fringe lies outside it.
Quad with_fringe(const std::array<recto_point, 4>& corners) {
  const auto outwards = [](int value, int sum) { return value + (4 * value > sum ? 2 : -2); };
  Point sum;
  for (const recto_point& corner : corners) sum = {sum.x + corner.x, sum.y + corner.y};
  Quad quad;
  std::ranges::transform(corners, quad.begin(), [&](const recto_point& corner) {
    return Point{outwards(corner.x, sum.x), outwards(corner.y, sum.y)};
  });
  return quad;
}

// The ground is most of a line, so its middle level lies nearer to the ground than to the ink.
void make_dark_on_light(Plane& line) {
  Histogram levels;
  for (int y = 0; y < line.height(); ++y) {
    for (int x = 0; x < line.width(); ++x) levels.add(line.row(y)[x]);
  }
  if (2 * levels.percentile(50) >= levels.percentile(1) + levels.percentile(99)) return;
  for (int y = 0; y < line.height(); ++y) {
    for (int x = 0; x < line.width(); ++x) line.row(y)[x] ^= 255;
  }
}

}  // namespace

std::vector<std::string> line_images(const recto_image* image, size_t index, const recto_page* page,
                                     std::span<const std::array<recto_point, 4>> quads) {
  ThreadPool pool(1);
  const Watch watch;
  const Workbench bench{page->kernels.image, pool, watch, page->limits};
  const Raster raster = image->image.decode(int(index), page->kernels, page->limits, watch);
  const Grey grey = to_grey(bench, raster);

  std::vector<std::string> files;
  for (const auto& corners : quads) {
    const Quad quad = with_fringe(corners);
    // About the margin that lines have when they are read.
    const int height = std::max(std::abs(quad[3].x - quad[0].x), std::abs(quad[3].y - quad[0].y));
    Plane line = train::cut_line(bench, *grey, quad, std::array{quad[3], quad[2]}, height / 8);
    files.emplace_back();
    if (line.empty()) continue;
    if (page->page.mirrored) line = turned(bench, line, 2, true);
    make_dark_on_light(line);
    files.back() =
        as_text(encode_png({line.row(0), line.size(), line.stride(), PixelFormat::grey, {}}));
  }
  return files;
}

}  // namespace recto::cli
