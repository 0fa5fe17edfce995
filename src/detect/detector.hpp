// Finds lines of text in a colour picture, at any angle, size, polarity and curve: see
// docs/detector.md. It errs towards finding too much, and leaves it to the reading to reject.
#pragma once

#include <vector>

#include "detect/context.hpp"
#include "detect/detected_line.hpp"
#include "image/raster.hpp"
#include "kernels/grid.hpp"

namespace recto {

// Immutable, so threads may share one.
class Detector {
 public:
  // Those of each context must be of the same level.
  explicit Detector(const Kernels& kernels);

  // In the raster's pixels, as they are stored, and in order from the top.
  [[nodiscard]] std::vector<DetectedLine> find_lines(const DetectorContext& context,
                                                     const Raster& picture) const;

 private:
  std::vector<GridLayer> layers_;
};

}  // namespace recto
