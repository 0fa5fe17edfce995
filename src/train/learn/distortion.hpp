// The same line as another press, scanner or line finder might have left it.
#pragma once

#include "network/strip.hpp"
#include "train/learn/random.hpp"
#include "train/learn/sample.hpp"

namespace recto::train {

// One random way to draw a line.
class Distortion {
 public:
  explicit Distortion(Random random);

  // The steps that it would like for a line of `width` columns.
  [[nodiscard]] int steps_for(int width) const;

  // A line that has more steps than it would like is stretched a little, and then given margins.
  [[nodiscard]] InputImage draw(const Strip& line, int steps) const;

 private:
  Random random_;
  float strength_;  // From 0, which leaves the line as it is, to 1.
  float zoom_;
  float stretch_;  // Of the width, on top of the zoom.
  float margins_;  // Both together.
};

}  // namespace recto::train
