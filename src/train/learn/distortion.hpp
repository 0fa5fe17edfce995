// Data augmentation: imitates differences in printing, scanning and line finding.
#pragma once

#include "network/strip.hpp"
#include "train/learn/random.hpp"
#include "train/learn/sample.hpp"

namespace recto::train {

// One random way to draw a line.
class Distortion {
 public:
  // Its strength is random, up to `limit`, which is from 0 to 1.
  Distortion(Random random, float limit);

  // The steps that it needs for a line of `width` columns.
  [[nodiscard]] int steps_for(int width) const;

  // With more `steps` than that, the line is stretched a little, and then given margins.
  [[nodiscard]] InputImage draw(const Strip& line, int steps) const;

 private:
  Random random_;
  float strength_;  // From 0, which leaves the line as it is, to 1.
  float zoom_;
  float stretch_;  // Of the width, on top of the zoom.
  float margins_;  // Both together.
};

}  // namespace recto::train
