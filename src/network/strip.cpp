#include "network/strip.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace recto {
namespace {

using Histogram = std::array<int64_t, 256>;

// The lowest level with `quarters` / 4 of the counts at or below it.
int quartile(const Histogram& counts, int quarters, int if_empty) {
  const int64_t total = std::accumulate(counts.begin(), counts.end(), int64_t{0});
  int64_t below = 0;
  for (int level = 0; total > 0 && level < int(counts.size()); ++level) {
    below += counts[level];
    if (4 * below >= quarters * total) return level;
  }
  return if_empty;
}

}  // namespace

Strip with_measured_contrast(Plane pixels) {
  Histogram troughs{};
  Histogram peaks{};
  for (int x = 1; !pixels.empty() && pixels.height() > 0 && x + 1 < pixels.width(); ++x) {
    const uint8_t* const middle = pixels.row(pixels.height() / 2) + x;
    const auto [darker, lighter] = std::minmax(middle[-1], middle[1]);
    if (*middle <= darker && *middle < lighter) ++troughs[*middle];
    if (*middle >= lighter && *middle > darker) ++peaks[*middle];
  }
  return {std::move(pixels), quartile(troughs, 1, 0), quartile(peaks, 3, 255)};
}

}  // namespace recto
