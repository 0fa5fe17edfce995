#include "image/remap.hpp"

#include <array>

namespace recto {
namespace {

constexpr int phases = 32;
using Taps = std::array<int, 4>;

// Catmull-Rom, in 1/256ths.
constexpr std::array<Taps, phases> cubic = [] {
  std::array<Taps, phases> table{};
  constexpr int n = phases;
  for (int t = 0; t < n; ++t) {
    Taps& taps = table[t];
    taps[0] = -t * (n - t) * (n - t) * 128 / (n * n * n);
    taps[2] = t * (n * n + 4 * t * n - 3 * t * t) * 128 / (n * n * n);
    taps[3] = -t * t * (n - t) * 128 / (n * n * n);
    taps[1] = 256 - taps[0] - taps[2] - taps[3];
  }
  return table;
}();

// `x` and `y` are in 1/65536ths of a pixel, from the middle of the first.
uint8_t sample(const Plane& source, const Box& inside, int64_t x, int64_t y) {
  const int left = int(x >> 16) - 1;
  const int top = int(y >> 16) - 1;
  const Taps& across = cubic[x >> 11 & (phases - 1)];
  const Taps& down = cubic[y >> 11 & (phases - 1)];
  int sum = 0;
  if (inside.contains(Box{left, top, left + 4, top + 4})) {
    const uint8_t* row = source.row(top) + left;
    for (int i = 0; i < 4; ++i, row += source.stride()) {
      sum += down[i] *
             (across[0] * row[0] + across[1] * row[1] + across[2] * row[2] + across[3] * row[3]);
    }
  } else {
    sum = source.row(
              std::clamp(top + 1, inside.top,
                         inside.bottom - 1))[std::clamp(left + 1, inside.left, inside.right - 1)]
          << 16;
  }
  return uint8_t(std::clamp((sum + 32768) >> 16, 0, 255));
}

}  // namespace

Plane remapped(const Plane& source, const Box& inside, const Mesh& mesh, const Deadline& deadline,
               bool halved) {
  const int shift = halved ? 1 : 0;
  const Box readable{inside.left >> shift, inside.top >> shift, (inside.right + shift) >> shift,
                     (inside.bottom + shift) >> shift};
  // Half a pixel back to the middle of the first, and half a phase on to round.
  constexpr int64_t offset = -32768 + 1024;
  Plane flat(mesh.size.x, mesh.size.y);
  for (int y = 0; y < mesh.size.y; ++y) {
    deadline.check_now_and_then(size_t(y));
    const auto middle_of_row = [&](int x) {
      const Point over = mesh.exactly_at({x, y});
      const Point under = mesh.exactly_at({x, y + 1});
      return std::array{(int64_t{over.x} + under.x) * 128 >> shift,
                        (int64_t{over.y} + under.y) * 128 >> shift};
    };
    uint8_t* const out = flat.row(y);
    std::array start = middle_of_row(0);
    for (int left = 0; left < mesh.size.x; left += mesh.pitch.x) {
      const std::array end = middle_of_row(left + mesh.pitch.x);
      const int64_t du = (end[0] - start[0]) / mesh.pitch.x;
      const int64_t dv = (end[1] - start[1]) / mesh.pitch.x;
      int64_t u = start[0] + du / 2 + offset;
      int64_t v = start[1] + dv / 2 + offset;
      const int right = std::min(left + mesh.pitch.x, mesh.size.x);
      for (int x = left; x < right; ++x, u += du, v += dv) out[x] = sample(source, readable, u, v);
      start = end;
    }
  }
  return flat;
}

}  // namespace recto
