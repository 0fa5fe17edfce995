// Smooths halftone screens and heavy speckle to an even tint, so that text on them stands out.
#include <algorithm>
#include <cstring>

#include "prepare/repaint.hpp"
#include "prepare/resample.hpp"

namespace recto {
namespace {

constexpr int largest_dot = 5;

bool is_dot(const Component& component) {
  return std::max(component.box.width(), component.box.height()) <= largest_dot;
}

// Cells where there is no blank stretch for some way around, or where dots crowd.
Runs screened_cells(const StageContext& context, const Cells& cells, const Components& dark) {
  const ImageKernels& kernels = context.kernels;
  Plane dotted(cells.ground.width(), cells.ground.height(), 0);
  for (const Component& component : dark.all) {
    if (!is_dot(component)) continue;
    dotted.row(component.box.top / cell_size)[component.box.left / cell_size] = 1;
  }
  // Dots that are further apart than a cell leave some cells without one.
  const Plane crowded = darkest_near(kernels, dotted, 1);
  const Plane blankest = lightest_near(kernels, cells.ground, 2);
  const Plane dullest = darkest_near(kernels, cells.lightest, 2);
  return runs_where(dotted.size(), context.deadline, [&](int x, int y) {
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

// Dots that are far apart would need more blur than text can bear. Returns false, and
// leaves them alone, if they are few.
bool erase_dots(const Cells& cells, const Components& dark, const Box& box, int pitch,
                GreyImage& image) {
  std::vector<Box> dots;
  dark.runs.for_each_in(box, [&](int y, int i) {
    const Component& component = dark.all[dark.of_run[i]];
    if (std::max(component.box.width(), component.box.height()) < pitch && y == component.box.top)
      dots.push_back(component.box);
  });
  if (int64_t(dots.size()) * 8 * cell_size * cell_size < box.area()) return false;
  Plane& pixels = image.edit();
  for (const Box& dot : dots) {
    const Box halo = intersection(dot.grown(1, 1), pixels.box());
    const uint8_t paper = cells.lightest.row(dot.top / cell_size)[dot.left / cell_size];
    for (int y = halo.top; y < halo.bottom; ++y)
      std::fill_n(pixels.row(y) + halo.left, halo.width(), paper);
  }
  return true;
}

// Blurring leaves a screen flat. Light text on black also has no blank stretch, but it stays rough.
bool is_even(const Plane& smooth, const Runs& seeds, const Box& span, int pitch) {
  Histogram steps;
  seeds.for_each_in(span, [&](int row, int i) {
    const int y = (row - span.top) * cell_size;
    for (int cell = std::max(seeds[i].left, span.left); cell < seeds[i].right; ++cell) {
      const int x = (cell - span.left) * cell_size;
      if (!smooth.box().contains(Point{x + pitch, y + pitch})) continue;
      steps.add(std::abs(smooth.row(y)[x] - smooth.row(y + pitch)[x + pitch]));
    }
  });
  return steps.percentile(50) < 14;
}

}  // namespace

bool smooth_screens(const StageContext& context, const Cells& cells, const Components& dark,
                    GreyImage& image) {
  // With no print to set the contrast, the blotches of blurred speckle would pass for ink.
  if (std::ranges::all_of(dark.all, is_dot)) return false;
  const Runs seeds = screened_cells(context, cells, dark);
  if (seeds.count() == 0) return false;
  // Letters on a screen leave gaps in it, which are closed here.
  constexpr int margin = 3;
  const Components areas = find_components(dilated(seeds, margin, margin));
  bool smoothed = false;
  for (int i = 0; i < int(areas.all.size()); ++i) {
    const Box span = intersection(areas.all[i].box, cells.ground.box());
    int64_t seen = 0;
    seeds.for_each_in(span, [&](int, int run) { seen += seeds[run].length(); });
    if (seen < 24 || seen * 12 < areas.all[i].area) continue;
    context.deadline.check();
    const Box box = intersection(pixels_of(span), image->box());
    const int pitch = pitch_in(dark, box);
    if (pitch >= largest_dot && erase_dots(cells, dark, box, pitch, image)) {
      smoothed = true;
      continue;
    }
    const Plane smooth = blurred(context, cropped(*image, box), pitch);
    if (!is_even(smooth, seeds, span, pitch)) continue;
    Plane& pixels = image.edit();
    areas.for_each_run(i, [&](int row, int run) {
      const Box part =
          intersection(box, pixels_of({areas.runs[run].left, row, areas.runs[run].right, row + 1}));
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
