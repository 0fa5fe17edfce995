// Finds text that differs from its background in colour more than in brightness.
#include <algorithm>
#include <cstdlib>

#include "prepare/repaint.hpp"

namespace recto {
namespace {

// A cell of the half-size colour planes covers this many pixels each way.
constexpr int patch = 2 * cell_size;
constexpr int least_colour_contrast = 40;

int spread(const Cells& cells, int x, int y) {
  return cells.lightest.row(y)[x] - cells.darkest.row(y)[x];
}

int brightness_spread(const Plane& luma, int x, int y) {
  const Box box = intersection(pixels_of({x, y, x + 1, y + 1}, patch), luma.box());
  uint8_t low = 255;
  uint8_t high = 0;
  for (int row = box.top; row < box.bottom; row += 2) {
    const auto [a, b] = std::minmax_element(luma.row(row) + box.left, luma.row(row) + box.right);
    low = std::min(low, *a);
    high = std::max(high, *b);
  }
  return high - low;
}

// Shows each pixel of `box` by how far its colour is from the background's.
void repaint(const Raster& raster, const Box& box, const Deadline& deadline, GreyImage& grey) {
  Histogram luma;
  Histogram blue;
  Histogram red;
  for (int y = box.top; y < box.bottom; y += 2) {
    deadline.check();
    for (int x = box.left; x < box.right; x += 2) {
      luma.add(raster.luma.row(y)[x]);
      blue.add(raster.blue.row(y / 2)[x / 2]);
      red.add(raster.red.row(y / 2)[x / 2]);
    }
  }
  const int background = luma.percentile(50);
  const int background_blue = blue.percentile(50);
  const int background_red = red.percentile(50);
  const auto share_near = [](const Histogram& levels, int level) {
    return levels.count(level - 12, level + 12) * 100 / levels.total();
  };
  if (std::min(share_near(blue, background_blue), share_near(red, background_red)) < 45)
    return;  // A photo.

  const auto distance = [&](int x, int y) {
    x = std::clamp(x, 0, raster.blue.width() - 1);
    y = std::clamp(y, 0, raster.blue.height() - 1);
    return std::abs(raster.blue.row(y)[x] - background_blue) +
           std::abs(raster.red.row(y)[x] - background_red);
  };
  Plane& pixels = grey.edit();
  // A light background keeps its level, so that the patch has no edge.
  const int paper = background < 80 ? 255 : background;
  for (int y = box.top; y < box.bottom; ++y) {
    deadline.check();
    for (int x = box.left; x < box.right; ++x) {
      const int other_x = x / 2 + x % 2 * 2 - 1;
      const int other_y = y / 2 + y % 2 * 2 - 1;
      const int colour = (9 * distance(x / 2, y / 2) + 3 * distance(other_x, y / 2) +
                          3 * distance(x / 2, other_y) + distance(other_x, other_y)) /
                         16;
      const int depth = std::max(colour * 3 / 2, std::abs(raster.luma.row(y)[x] - background));
      pixels.row(y)[x] = uint8_t(std::max(paper - depth * paper / 255, 0));
    }
  }
}

}  // namespace

GreyImage to_grey(const StageContext& context, const Raster& raster) {
  GreyImage grey(&raster.luma);
  if (raster.blue.empty()) return grey;

  const Cells blue = summarise(context, raster.blue);
  const Cells red = summarise(context, raster.red);
  const Runs edges = runs_where(blue.darkest.size(), context.deadline, [&](int x, int y) {
    const int colour = spread(blue, x, y) + spread(red, x, y);
    return colour > least_colour_contrast && colour > brightness_spread(raster.luma, x, y) * 3 / 2;
  });
  const Components areas = find_components(dilated(edges, 1, 1));
  const std::vector<int64_t> edge_cells = areas.areas_in(edges);
  for (size_t i = 0; i < areas.all.size(); ++i) {
    context.deadline.check();
    // The outline of a coloured panel is long and hollow; text fills its box.
    const Box& box = areas.all[i].box;
    if (edge_cells[i] < 3 || edge_cells[i] * 4 < box.area()) continue;
    repaint(raster, intersection(pixels_of(box, patch), raster.luma.box()), context.deadline, grey);
  }
  return grey;
}

}  // namespace recto
