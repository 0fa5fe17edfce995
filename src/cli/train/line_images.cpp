#include "cli/train/line_images.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "api/objects.hpp"
#include "base/byte_reader.hpp"
#include "output/encode.hpp"
#include "prepare/prepared_page.hpp"
#include "train/truth/cut_line.hpp"

namespace recto::cli {
namespace {

Point moved(Point point, Point step, int times) {
  return {point.x + times * step.x, point.y + times * step.y};
}

// A polygon along the tops of the words and back along their bottoms, so it follows a curved line.
// It is grown by `up`, so that no accent or descender is cut off.
std::vector<Point> outline_of(const Line& line, const Transform& to_view, Point up) {
  const Point along{-up.y, up.x};
  std::vector<Quad> words;
  for (const Word& word : line.words) words.push_back(to_view(word.quad));
  sort_by(words, [&](const Quad& word) {
    return int64_t{word[3].x} * along.x + int64_t{word[3].y} * along.y;
  });
  for (const size_t left : {0, 3}) words.front()[left] = moved(words.front()[left], along, -1);
  for (const size_t right : {1, 2}) words.back()[right] = moved(words.back()[right], along, 1);

  std::vector<Point> outline;
  for (const Quad& word : words) {
    outline.insert(outline.end(), {moved(word[0], up, 1), moved(word[1], up, 1)});
    outline.insert(outline.begin(), {moved(word[2], up, -1), moved(word[3], up, -1)});
  }
  return outline;
}

// Most pixels of a line are background, so the median is nearer to its level than to the ink's.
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

std::string image_of(const StageContext& context, const OrientedImage& view, const Line& line) {
  const Quad quad = view.from_raster(line.quad);
  // Together with the margin, about the room that a line has when it is read.
  const Point up{int(divide_rounding(quad[0].x - quad[3].x, 8)),
                 int(divide_rounding(quad[0].y - quad[3].y, 8))};
  const int margin = std::max({std::abs(up.x), std::abs(up.y), 2}) / 2;
  Plane pixels = train::cut_line(context.limits, *view.grey, outline_of(line, view.from_raster, up),
                                 std::array{quad[3], quad[2]}, margin);
  if (pixels.empty()) return {};
  make_dark_on_light(pixels);
  return std::string(
      as_text(encode_png({pixels.row(0), pixels.size(), pixels.stride(), PixelFormat::grey, {}})));
}

}  // namespace

std::vector<std::string> line_images(const recto_image* image, const recto_page* page) {
  ThreadPool pool(1);
  const Deadline deadline;
  const StageContext context{page->kernels.image, pool, deadline, page->limits};
  const Raster raster = image->image.decode(page->index, page->kernels, page->limits, deadline);
  const OrientedImage view =
      oriented_image(context, raster, {}, squares_pixels(page->page.upright));

  std::vector<std::string> files;
  for (const Block& block : page->page.blocks) {
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) files.push_back(image_of(context, view, line));
    }
  }
  return files;
}

}  // namespace recto::cli
