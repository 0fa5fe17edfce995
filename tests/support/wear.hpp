// What printers, scanners and cameras do to a grey page.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "image/raster.hpp"

namespace recto::test {

// Unlike the standard distributions, the same with every library.
class Dice {
 public:
  explicit Dice(int seed) : state_(uint64_t(seed)) {}

  // Both ends are included.
  int between(int low, int high) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return low + int((state_ >> 33) % uint64_t(high - low + 1));
  }

 private:
  uint64_t state_;
};

struct Position {
  double x = 0;
  double y = 0;
};

// Each pixel becomes level(x, y, what it was), kept within a byte.
Raster repainted(const Raster& page, const std::function<int(int, int, int)>& level);

// Each pixel of a frame of `size` comes from source(its centre); white if that is off the page.
Raster remapped(const Raster& page, Point size, const std::function<Position(Position)>& source);

// Clockwise.
Raster turned_by_quarters(const Raster& page, int quarters);

// Each pixel becomes the mean of itself and its eight neighbours.
Raster softened(const Raster& page);

Raster grainy(const Raster& page, int amplitude, int seed = 1);
Raster thresholded(const Raster& page, int level = 128);

// Soft, grainy, and dark grey on light grey.
Raster scanned(const Raster& page, int seed = 1);

}  // namespace recto::test
