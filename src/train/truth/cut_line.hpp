// Cuts the image of one line out of its page.
#pragma once

#include <span>

#include "base/limits.hpp"
#include "base/plane.hpp"

namespace recto::train {

// The inside of `outline` with a margin of its own paper, turned so that it runs along `baseline`
// from left to right. Without a baseline it stays as it lies. Empty if it is not on the page.
Plane cut_line(const Limits& limits, const Plane& page, std::span<const Point> outline,
               std::span<const Point> baseline, int margin);

}  // namespace recto::train
