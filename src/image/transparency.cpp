#include "image/transparency.hpp"

#include <cstddef>

#include "image/lanes.hpp"

namespace recto {
namespace {

constexpr int channels = 4;
constexpr int alpha = 3;

bool is_opaque(const uint8_t* row, int width) {
  const ptrdiff_t size = ptrdiff_t{width} * channels;
  constexpr ByteLanes alphas = {0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
  ByteLanes common = alphas;
  ptrdiff_t i = 0;
  for (; i + lane_count <= size; i += lane_count) common &= load<ByteLanes>(row + i);
  for (; i < size; i += channels) common[alpha] &= row[i + alpha];
  return all_zero(common ^ alphas);
}

}  // namespace

const uint8_t* Compositor::compose(const uint8_t* row, int width) {
  if (is_opaque(row, width)) return row;
  count_strokes(row, width);
  composed_.assign(size_t(width) * channels, ground_);
  for (size_t i = 0; i < composed_.size(); i += channels) {
    const unsigned cover = row[i + alpha];
    if (cover == 0) continue;
    for (size_t c = i; c < i + alpha; ++c) {
      composed_[c] = uint8_t((row[c] * cover + ground_ * (255 - cover) + 127) / 255);
    }
  }
  return composed_.data();
}

// A stroke is a short visible run between transparent pixels. A long run is a sheet or a panel,
// such as a window with a shadow, whose text does not lie on the ground.
void Compositor::count_strokes(const uint8_t* row, int width) {
  constexpr int least_visible = 32;
  constexpr int least_light = 176;
  int length = 0;
  int64_t cover = 0;
  int64_t light = 0;
  for (int x = 0; x < width; ++x, row += channels) {
    if (row[alpha] >= least_visible) {
      ++length;
      cover += row[alpha];
      light += row[alpha] * (row[0] + 2 * row[1] + row[2]) / 4;
    } else if (length > 0) {
      if (length < x && length <= width / 4) {
        ++(light >= least_light * cover ? light_strokes_ : dark_strokes_);
      }
      length = 0;
      cover = light = 0;
    }
  }
}

uint8_t Compositor::best_ground() const {
  constexpr int64_t one_letter = 12;
  constexpr int64_t negligible = 8;  // One kind is ignored if the other is this many times as many.
  if (light_strokes_ < one_letter || light_strokes_ * negligible < dark_strokes_) return white;
  return dark_strokes_ * negligible < light_strokes_ ? 0 : 128;
}

}  // namespace recto
