#include "engine/strips.hpp"

#include <algorithm>

#include "prepare/resample.hpp"

namespace recto {
namespace {

constexpr int grain_percent = 6;  // Of the ink's depth: marks as faint as this become white.

// Levels that put the ground just past white, which also lets the network skip it.
Strip with_contrast(Plane pixels, int weight_percent) {
  Histogram levels;
  for (int y = pixels.height() / 4; y < pixels.height() * 3 / 4; y += pixels.height() / 8 + 1) {
    for (int x = 0; x < pixels.width(); x += 2) levels.add(pixels.row(y)[x]);
  }
  const int ground = levels.percentile(75);
  const int64_t inked = levels.count(0, (ground + levels.percentile(1)) / 2);
  const int black = levels.percentile(int(std::max<int64_t>(inked * 25 / levels.total(), 1)));
  const int depth = std::max(ground - black, 8);
  const int bolder = std::max(weight_percent, 0);
  const int lighter = std::max(-weight_percent, 0);
  return {std::move(pixels), ground - percent_of(depth, 100 - bolder),
          ground - percent_of(depth, grain_percent + lighter)};
}

}  // namespace

LineRequest request_for(const PageWork& work, const Attempt& attempt, int line) {
  return {&work, &attempt, line, attempt.cuts[line]};
}

Strip draw_line(const LineRequest& request, int height) {
  const PageWork& work = *request.work;
  const ImageKernels& kernels = work.engine.kernels().image;
  Plane pixels = cut_line(kernels, request.attempt->sheet, request.attempt->lines, request.line,
                          request.cut, height);
  if (request.upside_down) pixels = turned(work.context(), pixels, 2);
  return with_contrast(std::move(pixels), request.weight_percent);
}

}  // namespace recto
