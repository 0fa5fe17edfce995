// Moves pixels: scaling, turning and mirroring.
#pragma once

#include <cstdint>
#include <vector>

#include "base/plane.hpp"
#include "base/transform.hpp"
#include "prepare/stage_context.hpp"

namespace recto {

// Positions and distances between pixels, in 1/65536ths.
constexpr int64_t subpixel_one = 1 << 16;

// A cubic filter that samples a column of pixels at any position. It widens with the distance
// between samples, so that thin strokes fade rather than vanish.
class Sampler {
 public:
  // `blur_percent` above 100 widens it further.
  explicit Sampler(int64_t step, int blur_percent = 100);

  // How many rows it reads on either side of a sample, at most.
  [[nodiscard]] int reach() const { return taps_ / 2 + 1; }

  // Samples `count` columns from `x` at height `y`, where the first row spans 0 to subpixel_one.
  // Rows outside `source` repeat its edge.
  void sample(const ImageKernels& kernels, const Plane& source, int x, int64_t y, int count,
              uint8_t* out) const;

 private:
  int taps_;
  int phases_;
  std::vector<int16_t> weights_;  // `taps_` for each phase.
};

Plane with_height(const ImageKernels& kernels, const Plane& source, int height,
                  int blur_percent = 100);
Plane with_width(const ImageKernels& kernels, const Plane& source, int width,
                 int blur_percent = 100);

// Each pixel becomes a mean of those around it, which cancels a pattern of that `pitch`.
Plane blurred(const StageContext& context, const Plane& source, int pitch);

Plane cropped(const Plane& source, const Box& box);

// Mirrors left to right if asked, then turns clockwise by quarters.
Plane turned(const StageContext& context, const Plane& source, int quarters, bool mirror = false);

}  // namespace recto
