// Tells ink from paper under uneven light. Text is taken to be darker than its background.
#include <algorithm>
#include <array>

#include "prepare/cells.hpp"
#include "prepare/components.hpp"

namespace recto {
namespace {

// A morphological closing removes strokes up to twice this many cells wide. Wider ones are solids.
constexpr int stroke_radius = 2;
// Less than this is never ink, however flat the page.
constexpr int least_depth = 7;

// Statistics need not see every row.
int row_step(const Plane& cells) { return 1 + cells.width() * cells.height() / 40'000; }

// The spread of levels within a cell of bare paper.
int measure_grain(const Cells& cells) {
  Histogram spread;
  for (int y = 0; y < cells.darkest.height(); y += row_step(cells.darkest)) {
    for (int x = 0; x < cells.darkest.width(); ++x) {
      spread.add(cells.lightest.row(y)[x] - cells.darkest.row(y)[x]);
    }
  }
  return spread.percentile(25);
}

int measure_contrast(const StageContext& context, const Cells& cells, const Plane& paper, int grain,
                     int step) {
  const int dimmest =
      brightest_paper(context, paper) / 4;  // In the dark, grain looks like contrast.
  Histogram all;
  Histogram marks;
  for (int y = 0; y < paper.height(); y += step) {
    for (int x = 0; x < paper.width(); ++x) {
      const int level = paper.row(y)[x];
      if (level <= dimmest) continue;
      const int depth = std::max(level - cells.darkest.row(y)[x], 0);
      all.add(depth * 255 / level);
      // Deep marks count for more, since a photograph has many more blemishes than letters.
      if (depth > 3 * grain + least_depth) marks.add(depth * 255 / level, int64_t{depth} * depth);
    }
  }
  if (marks.total() == 0 && step > 1) return measure_contrast(context, cells, paper, grain, 1);
  // In a tight crop every cell holds ink, and the ink passes for grain.
  return marks.total() > 0 ? marks.percentile(60) : all.percentile(90);
}

// A dark patch with darker marks on it is paper in shadow. One with none is ink: a stroke of large
// type, a picture or the scanner's lid.
void keep_solids_as_ink(const StageContext& context, const Cells& cells, int contrast,
                        Plane& paper) {
  const int bright = brightest_paper(context, paper);
  const int dim = bright - bright * std::max(contrast, 128) / 512;
  const Components patches = find_components(runs_where(
      paper.size(), context.deadline, [&](int x, int y) { return paper.row(y)[x] < dim; }));
  if (patches.all.empty()) return;

  const Plane inner = darkest_near(context.kernels, paper, 1);
  std::vector<int64_t> marked(patches.all.size());
  patches.runs.for_each_in(paper.box(), [&](int y, int i) {
    for (int x = patches.runs[i].left; x < patches.runs[i].right; ++x) {
      const int level = inner.row(y)[x];
      const int depth = level - cells.darkest.row(y)[x];
      marked[patches.of_run[i]] += depth > std::max(bright / 8, level * contrast / 512) ? 1 : 0;
    }
  });
  patches.runs.for_each_in(paper.box(), [&](int y, int i) {
    const int patch = patches.of_run[i];
    if (marked[patch] >= 4 && marked[patch] * 500 > patches.all[patch].area) return;
    std::fill_n(paper.row(y) + patches.runs[i].left, patches.runs[i].length(), uint8_t(bright));
  });
}

}  // namespace

int brightest_paper(const StageContext& context, const Plane& cells) {
  return levels_of(context, cells, row_step(cells)).percentile(90);
}

Light measure_light(const StageContext& context, const Cells& cells) {
  Plane closed = darkest_near(
      context.kernels, lightest_near(context.kernels, cells.ground, stroke_radius), stroke_radius);
  const int grain = measure_grain(cells);
  const int contrast = measure_contrast(context, cells, closed, grain, row_step(closed));
  keep_solids_as_ink(context, cells, contrast, closed);

  // A cell that straddles the edge of a tint takes the tint's level, or the edge would be ink.
  Light light{darkest_near(context.kernels, closed, 1), Plane(closed.width(), closed.height()),
              cells.darkest.copy(), Plane(closed.width(), closed.height()), contrast};
  const Plane ink = darkest_near(context.kernels, cells.darkest, stroke_radius);

  // Marks far fainter than the page's ink are show-through or stains, unless the background has no
  // grain, as in a screenshot: then they are grey type.
  const int faint_share = grain <= 1 ? 7 : 4;
  std::array<int, 256> faintest{};
  for (int level = 0; level < 256; ++level) {
    const int depth = level * contrast / 255;
    faintest[level] =
        std::max({least_depth, std::min(grain * 3 / 2, depth / 2), depth / faint_share});
  }
  for (int y = 0; y < ink.height(); ++y) {
    const uint8_t* paper = light.paper.row(y);
    const uint8_t* darkest = ink.row(y);
    uint8_t* thresholds = light.thresholds.row(y);
    for (int x = 0; x < ink.width(); ++x) {
      // Faint print beside a black rule is judged against the print.
      const int depth = std::min(paper[x] - darkest[x], paper[x] * contrast / 224);
      thresholds[x] =
          uint8_t(std::max(0, paper[x] - std::max(depth * 44 / 100, faintest[paper[x]])));
    }
    const uint8_t* low = cells.darkest.row(y);
    const uint8_t* high = cells.lightest.row(y);
    uint8_t* flat = light.flat.row(y);
    for (int x = 0, width = ink.width(); x < width; ++x)
      flat[x] = high[x] - low[x] > 24 + 2 * grain ? 0 : 255;
  }
  return light;
}

}  // namespace recto
