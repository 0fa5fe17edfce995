#include "prepare/screens.hpp"

#include <algorithm>
#include <cstring>

#include "prepare/resample.hpp"

namespace recto {
namespace {

constexpr int largest_dot = 4;

// Cells where there is no blank stretch for some way around, or where dots crowd.
Runs screened_cells(const ImageKernels& kernels, const Cells& cells, const Components& dark) {
  Plane dotted(cells.ground.width(), cells.ground.height(), 0);
  for (const Component& component : dark.all) {
    if (std::max(component.box.width(), component.box.height()) > largest_dot) continue;
    dotted.row(component.box.top / cell_size)[component.box.left / cell_size] = 1;
  }
  // Dots that are further apart than a cell leave some cells without one.
  const Plane crowded = darkest_near(kernels, dotted, 1);
  const Plane blankest = lightest_near(kernels, cells.ground, 2);
  const Plane dullest = darkest_near(kernels, cells.lightest, 1);
  return runs_where(dotted.size(), [&](int x, int y) {
    return crowded.row(y)[x] != 0 || dullest.row(y)[x] > blankest.row(y)[x] + 40;
  });
}

// The distance from one dot to the next.
int pitch_in(const Components& dark, const Box& box) {
  std::vector<int> distances;
  const Box sample = intersection(
      box, Box{box.centre().x, box.centre().y, box.centre().x, box.centre().y}.grown(64, 32));
  dark.runs.for_each_in(sample, [&](int y, int i) {
    if (i > dark.runs.first(y)) distances.push_back(dark.runs[i].left - dark.runs[i - 1].left);
  });
  return std::clamp(percentile(std::move(distances), 40), 2, 8);
}

}  // namespace

bool smooth_screens(const Workbench& bench, const Cells& cells, const Components& dark,
                    Grey& image) {
  const Runs seeds = screened_cells(bench.kernels, cells, dark);
  if (seeds.count() == 0) return false;
  // Letters on a screen leave gaps in it, which are closed here.
  constexpr int margin = 3;
  const Components areas =
      find_components(smeared(smeared(widened(seeds, margin), margin), -margin));
  bool smoothed = false;
  for (int i = 0; i < int(areas.all.size()); ++i) {
    const Box& span = areas.all[i].box;
    int64_t seen = 0;
    seeds.for_each_in(span, [&](int, int run) { seen += seeds[run].length(); });
    if (seen < 24 || seen * 12 < areas.all[i].area) continue;
    bench.watch.check();
    const Box box = intersection({span.left * cell_size, span.top * cell_size,
                                  span.right * cell_size, span.bottom * cell_size},
                                 image->box());
    const Plane smooth = blurred(bench, cropped(*image, box), pitch_in(dark, box));
    Plane& pixels = image.edit();
    areas.for_each_run(i, [&](int row, int run) {
      const Box part =
          intersection(box, {areas.runs[run].left * cell_size, row * cell_size,
                             areas.runs[run].right * cell_size, (row + 1) * cell_size});
      for (int y = part.top; y < part.bottom; ++y) {
        std::memcpy(pixels.row(y) + part.left, smooth.row(y - box.top) + (part.left - box.left),
                    size_t(part.width()));
      }
    });
    smoothed = true;
  }
  return smoothed;
}

}  // namespace recto
