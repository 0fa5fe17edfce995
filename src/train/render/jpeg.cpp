#include "train/render/jpeg.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace recto::train {
namespace {

constexpr int side = 8;
using Block = std::array<std::array<float, side>, side>;

// The orthonormal cosine transform, or its transpose, which is its inverse.
constexpr Block cosines(bool transposed) {
  // Half the cosine of each sixteenth of pi.
  constexpr std::array<float, 9> halves{0.5F,      0.490393F, 0.461940F, 0.415735F, 0.353553F,
                                        0.277785F, 0.191342F, 0.097545F, 0};
  Block matrix{};
  for (int u = 0; u < side; ++u) {
    for (int x = 0; x < side; ++x) {
      const int turn = u == 0 ? 4 : (2 * x + 1) * u % 32;
      const int angle = std::min(turn, 32 - turn);
      (transposed ? matrix[x][u] : matrix[u][x]) = angle > 8 ? -halves[16 - angle] : halves[angle];
    }
  }
  return matrix;
}

Block operator*(const Block& left, const Block& right) {
  Block product{};
  for (int y = 0; y < side; ++y) {
    for (int k = 0; k < side; ++k) {
      for (int x = 0; x < side; ++x) product[y][x] += left[y][k] * right[k][x];
    }
  }
  return product;
}

// std::lround() would be a call for each pixel.
int rounded(float value) { return int(value + std::copysign(0.5F, value)); }

Block quantised(const Block& levels, float step) {
  constexpr Block forward = cosines(false);
  constexpr Block inverse = cosines(true);
  Block spectrum = forward * levels * inverse;
  for (int v = 0; v < side; ++v) {
    for (int u = 0; u < side; ++u) {
      const float size = step * (1 + 0.55F * float(u + v));
      spectrum[v][u] = float(rounded(spectrum[v][u] / size)) * size;
    }
  }
  return inverse * spectrum * forward;
}

}  // namespace

void add_jpeg_artefacts(Plane& pixels, float step, Point phase) {
  for (int top = -phase.y; top < pixels.height(); top += side) {
    for (int left = -phase.x; left < pixels.width(); left += side) {
      Block levels;
      for (int y = 0; y < side; ++y) {
        const uint8_t* const row = pixels.row(std::clamp(top + y, 0, pixels.height() - 1));
        for (int x = 0; x < side; ++x) {
          levels[y][x] = row[std::clamp(left + x, 0, pixels.width() - 1)];
        }
      }
      levels = quantised(levels, step);
      const Box inside = intersection({left, top, left + side, top + side}, pixels.box());
      for (int y = inside.top; y < inside.bottom; ++y) {
        for (int x = inside.left; x < inside.right; ++x) {
          pixels.row(y)[x] = uint8_t(std::clamp(rounded(levels[y - top][x - left]), 0, 255));
        }
      }
    }
  }
}

}  // namespace recto::train
