// A page turned the right way up, for the outputs that show its image. Its skew stays, since
// taking that out would cut off corners.
#pragma once

#include "page/page.hpp"

namespace recto {

inline Point turned_size(const Page& page, Point stored) {
  return page.quarter_turns % 2 == 0 ? stored : Point{stored.y, stored.x};
}

// From the stored raster to the turned one.
inline Transform turning(const Page& page) {
  const Transform mirror{.xx = -Transform::one, .x0 = page.size.x * Transform::one};
  return (page.mirrored ? mirror : Transform{}).then(quarter_turns(page.quarter_turns, page.size));
}

}  // namespace recto
