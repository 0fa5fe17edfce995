#include "base/transform.hpp"

namespace recto {
namespace {

constexpr int64_t one = Transform::one;

// A product of two fixed-point numbers, split so that a large offset in `b` cannot overflow.
int64_t times(int64_t a, int64_t b) {
  return a * (b >> Transform::shift) + ((a * (b & (one - 1))) >> Transform::shift);
}

// For 0 to 90 degrees, by the Taylor series: libm differs between systems.
int64_t sine(int millidegrees) {
  constexpr int64_t pi = 52'707'179;
  const int64_t x = millidegrees * pi / 180'000;
  if (millidegrees == 90'000) return one;
  int64_t term = x;
  int64_t sum = x;
  for (int64_t n = 2; n < 14; n += 2) {
    term = -times(times(term, x), x) / (n * (n + 1));
    sum += term;
  }
  return sum;
}

}  // namespace

Transform Transform::then(const Transform& next) const {
  return {times(next.xx, xx) + times(next.xy, yx),
          times(next.xx, xy) + times(next.xy, yy),
          times(next.xx, x0) + times(next.xy, y0) + next.x0,
          times(next.yx, xx) + times(next.yy, yx),
          times(next.yx, xy) + times(next.yy, yy),
          times(next.yx, x0) + times(next.yy, y0) + next.y0};
}

Transform Transform::inverse() const {
  const int64_t determinant = times(xx, yy) - times(xy, yx);
  if (determinant == 0) return {};
  Transform back{yy * one / determinant,  -xy * one / determinant, 0,
                 -yx * one / determinant, xx * one / determinant,  0};
  back.x0 = -times(back.xx, x0) - times(back.xy, y0);
  back.y0 = -times(back.yx, x0) - times(back.yy, y0);
  return back;
}

Transform translation(int dx, int dy) { return {.x0 = dx * one, .y0 = dy * one}; }

Transform scaling(Point from, Point to) {
  return {.xx = to.x * one / from.x, .yy = to.y * one / from.y};
}

Transform quarter_turns(int quarters, Point size) {
  switch (quarters & 3) {
    case 1:
      return {0, -one, size.y * one, one, 0, 0};
    case 2:
      return {-one, 0, size.x * one, 0, -one, size.y * one};
    case 3:
      return {0, one, 0, -one, 0, size.x * one};
    default:
      return {};
  }
}

Transform rotation(int millidegrees) {
  constexpr int quarter = 90'000;
  const int angle = (millidegrees % (4 * quarter) + 4 * quarter) % (4 * quarter);
  const int64_t sin = sine(angle % quarter);
  const int64_t cos = sine(quarter - angle % quarter);
  return Transform{cos, -sin, 0, sin, cos, 0}.then(quarter_turns(angle / quarter, {}));
}

}  // namespace recto
