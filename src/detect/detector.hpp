// Finds lines of text in a colour picture, at any angle, size, polarity and curve: see
// docs/detector.md. It errs towards finding too much, and leaves it to the reading to reject.
#pragma once

#include <functional>
#include <vector>

#include "detect/context.hpp"
#include "detect/selection.hpp"
#include "image/raster.hpp"
#include "kernels/grid.hpp"

namespace recto {

// What the network has seen of an area at the size that suits it, and at every halving of that.
struct Survey {
  Box area;
  int scale = 0;  // The size of the network's pixels, in halves of the picture's.
  std::vector<ScaledLine> found{};
  size_t finest = 0;  // The first of those that were found at the largest size.
};

// Immutable, so threads may share one. Lines are in the raster's pixels, as they are stored.
class Detector {
 public:
  // Those of each context must be of the same level.
  explicit Detector(const Kernels& kernels);

  // `usual_height` is that of the picture's capitals in pixels, or 0 if it is not known.
  [[nodiscard]] Survey survey(const DetectorContext& context, const Raster& picture,
                              const Box& area, int usual_height) const;

  // Looks closer at each line that was too small to be seen well, if is_wanted(line). The result is
  // in order from the top.
  [[nodiscard]] std::vector<DetectedLine> find_lines(
      const DetectorContext& context, const Raster& picture, Survey survey,
      const std::function<bool(const DetectedLine&)>& is_wanted) const;

 private:
  std::vector<GridLayer> layers_;
};

}  // namespace recto
