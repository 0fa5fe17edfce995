#include "prepare/cells.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "kernels/offload.hpp"
#include "prepare/bitmaps.hpp"

namespace recto {
namespace {

Plane extreme_near(ExtremeOfRowsFn* extreme, const Plane& cells, int radius) {
  const int width = cells.width();
  Plane result(width, cells.height());
  Plane padded(width + 2 * radius + Plane::slack, 1, 0);
  uint8_t* const row = padded.row(0);
  for (int y = 0; y < cells.height(); ++y) {
    const int top = std::max(y - radius, 0);
    const int bottom = std::min(y + radius + 1, cells.height());
    extreme(cells.row(top), cells.stride(), bottom - top, width, row + radius);
    std::fill_n(row, radius, row[radius]);
    std::fill_n(row + radius + width, radius, row[radius + width - 1]);
    // With a stride of one pixel, the rows are this row shifted.
    extreme(row, 1, 2 * radius + 1, width, result.row(y));
  }
  return result;
}

uint8_t mean_of_eight(const uint8_t* pixels) {
  constexpr uint64_t even_bytes = 0x00FF00FF00FF00FF;
  uint64_t bytes = 0;
  std::memcpy(&bytes, pixels, sizeof bytes);
  const uint64_t pairs = (bytes & even_bytes) + (bytes >> 8 & even_bytes);
  return uint8_t(pairs * 0x0001000100010001 >> 51);
}

}  // namespace

Cells summarise(const StageContext& context, const Plane& image) {
  const Point size{divide_up(image.width(), cell_size), divide_up(image.height(), cell_size)};
  Cells cells{Plane(size.x, size.y), Plane(size.x, size.y), Plane(size.x, size.y)};
  const auto on_device = [&](const ImagePasses& passes) {
    passes.summarise(image, cells.darkest, cells.lightest, cells.ground);
  };
  if (offloaded(context.offload, DeviceStage::cells, image.box().area(), on_device)) return cells;

  const int whole = image.width() / cell_size;
  context.for_bands(image.height(), [&](int top, int bottom) {
    for (int y = top; y < bottom; y += cell_size) {
      const int rows = std::min(cell_size, bottom - y);
      uint8_t* darkest = cells.darkest.row(y / cell_size);
      uint8_t* lightest = cells.lightest.row(y / cell_size);
      context.kernels.cell_extremes(image.row(y), image.stride(), rows, whole, darkest, lightest);
      uint8_t* ground = cells.ground.row(y / cell_size);
      const uint8_t* upper = image.row(y);
      const uint8_t* lower = image.row(y + rows / 2);
      for (int x = 0; x < whole; ++x, upper += cell_size, lower += cell_size) {
        ground[x] = darkest[x] == lightest[x]
                        ? darkest[x]
                        : std::max(mean_of_eight(upper), mean_of_eight(lower));
      }
      if (whole == size.x) continue;
      darkest[whole] = 255;
      lightest[whole] = 0;
      for (int row = y; row < y + rows; ++row) {
        for (int x = whole * cell_size; x < image.width(); ++x) {
          darkest[whole] = std::min(darkest[whole], image.row(row)[x]);
          lightest[whole] = std::max(lightest[whole], image.row(row)[x]);
        }
      }
      ground[whole] = lightest[whole];
    }
  });
  return cells;
}

Histogram levels_of(const StageContext& context, const Plane& image, int step) {
  Histogram levels;
  const auto on_device = [&](const ImagePasses& passes) {
    const std::array counts = passes.histogram(image, step);
    for (int level = 0; level < int(counts.size()); ++level) levels.add(level, counts[level]);
  };
  const int64_t samples = int64_t{divide_up(image.width(), step)} * divide_up(image.height(), step);
  if (offloaded(context.offload, DeviceStage::histogram, samples, on_device)) return levels;

  for (int y = 0; y < image.height(); y += step) {
    for (int x = 0; x < image.width(); x += step) levels.add(image.row(y)[x]);
  }
  return levels;
}

Plane lightest_near(const ImageKernels& kernels, const Plane& cells, int radius) {
  return extreme_near(kernels.lightest_of_rows, cells, radius);
}

Plane darkest_near(const ImageKernels& kernels, const Plane& cells, int radius) {
  return extreme_near(kernels.darkest_of_rows, cells, radius);
}

Runs darker_than(const StageContext& context, const Plane& image, const Plane& thresholds) {
  Runs dark;
  const auto on_device = [&](const ImagePasses& passes) {
    dark = runs_of(passes.threshold(image, thresholds), context.deadline);
  };
  if (offloaded(context.offload, DeviceStage::threshold, image.box().area(), on_device))
    return dark;

  std::vector<Runs> bands(size_t(divide_up(image.height(), StageContext::band_rows)));
  std::atomic<int64_t> runs = 0;
  context.for_bands(image.height(), [&](int top, int bottom) {
    Runs& band = bands[top / StageContext::band_rows] = Runs(context.deadline);
    std::vector<uint64_t> bits(size_t(divide_up(image.width(), 64)));
    for (int y = top; y < bottom; ++y) {
      context.kernels.threshold_row(image.row(y), thresholds.row(y / cell_size), int(bits.size()),
                                    bits.data());
      bits.back() &= ~uint64_t{0} >> (bits.size() * 64 - size_t(image.width()));
      add_row(band, bits, image.width());
    }
    check_page_memory(context.limits,
                      page_memory(image.width(), image.height(), runs += band.count()));
  });
  return Runs::stacked(bands, context.deadline);
}

}  // namespace recto
