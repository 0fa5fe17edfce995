// Affine maps between the spaces of a PDF, whose numbers are too far apart for a Transform.
#pragma once

namespace recto {

struct RealPoint {
  double x = 0;
  double y = 0;
};

// As PDF writes them: x' = a x + c y + e, and y' = b x + d y + f.
struct AffineMap {
  double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  [[nodiscard]] RealPoint operator()(RealPoint p) const {
    return {a * p.x + c * p.y + e, b * p.x + d * p.y + f};
  }
  [[nodiscard]] AffineMap inverse() const {
    const double k = a * d - b * c;
    return {d / k, -b / k, -c / k, a / k, (c * f - d * e) / k, (b * e - a * f) / k};
  }
  // This map followed by `m`.
  [[nodiscard]] AffineMap then(const AffineMap& m) const {
    return {a * m.a + b * m.c, a * m.b + b * m.d,       c * m.a + d * m.c,
            c * m.b + d * m.d, e * m.a + f * m.c + m.e, e * m.b + f * m.d + m.f};
  }
};

}  // namespace recto
