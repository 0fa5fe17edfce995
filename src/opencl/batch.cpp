#include "opencl/batch.hpp"

#include "base/error.hpp"
#include "base/integer.hpp"
#include "kernels/panels.hpp"
#include "network/network.hpp"

namespace recto::opencl {

Batch::Batch(std::span<const Strip> strips, int height) : strip_count(strips.size()) {
  int64_t bytes = 0;
  for (size_t n = 0; n < strips.size(); ++n) {
    if (steps_of(strips[n], height) == 0) continue;
    strip_of_line.push_back(n);
    bytes += int64_t{strips[n].pixels.width()} * height;
  }
  if (bytes > INT32_MAX) throw Error(Status::device, "a line is too long for the kernels");
  sort_by(strip_of_line, [&](size_t n) { return -strips[n].pixels.width(); });

  pixels.reserve(size_t(bytes));
  for (const size_t n : strip_of_line) {
    const Strip& strip = strips[n];
    const int width = strip.pixels.width();
    const Contrast levels = contrast_between(strip.black, strip.white);
    const Line line{int32_t(pixels.size()),
                    width,
                    steps(),
                    steps_of(strip, height),
                    levels.black,
                    levels.white,
                    levels.gain,
                    levels.offset,
                    levels.trim};
    line_of_step.insert(line_of_step.end(), size_t(line.steps), int32_t(lines.size()));
    lines.push_back(line);
    for (int y = 0; y < height; ++y) {
      pixels.insert(pixels.end(), strip.pixels.row(y), strip.pixels.row(y) + width);
    }
  }
}

std::vector<LineScores> Batch::scores_from(std::span<const Step> steps) const {
  std::vector<LineScores> scores(strip_count);
  for (size_t n = 0; n < lines.size(); ++n) {
    const auto own = steps.subspan(size_t(lines[n].first_step), size_t(lines[n].steps));
    scores[strip_of_line[n]].assign(own.begin(), own.end());
  }
  return scores;
}

}  // namespace recto::opencl
