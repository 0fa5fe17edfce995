#include "prepare/remap.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

namespace recto {
namespace {

// In 1/65536ths of a pixel.
struct Place {
  int64_t x;
  int64_t y;

  [[nodiscard]] Point pixel() const { return {int(x >> 16), int(y >> 16)}; }
  [[nodiscard]] Place plus(Place step, int halves) const {
    return {x + step.x * halves / 2, y + step.y * halves / 2};
  }
  [[nodiscard]] Place step_to(Place end, int steps) const {
    return {(end.x - x) / steps, (end.y - y) / steps};
  }
};

struct Source {
  const ImageKernels& kernels;
  const Plane& plane;
  Box readable;
  std::optional<uint8_t> background{};  // Otherwise the edge is repeated.

  // Samples the middles of `count` steps from `start`.
  void draw_run(Place start, Place step, int count, uint8_t* out) const {
    // Back to the middle of the first of four pixels, and half a phase on to round.
    constexpr int64_t offset = -3 * 32768 + 2048;
    const auto corner = [&](int n) {
      return Place{start.x + offset, start.y + offset}.plus(step, 1).plus(step, 2 * n);
    };
    const Box squares{readable.left, readable.top, readable.right - 3, readable.bottom - 3};
    const bool overflows = std::max(std::abs(step.x), std::abs(step.y)) * count > INT32_MAX / 2;
    const auto is_at_edge = [&](int n) {
      return overflows || !squares.contains(corner(n).pixel());
    };
    int first = 0;
    for (; first < count && is_at_edge(first); ++first)
      out[first] = nearest(start.plus(step, 2 * first + 1));
    for (; first < count && is_at_edge(count - 1); --count)
      out[count - 1] = nearest(start.plus(step, 2 * count - 1));
    if (first == count) return;
    const Place from = corner(first);
    kernels.sample_line(
        plane.row(from.pixel().y) + from.pixel().x, plane.stride(),
        {int32_t(from.x & 0xFFFF), int32_t(from.y & 0xFFFF), int32_t(step.x), int32_t(step.y)},
        count - first, out + first);
  }

  [[nodiscard]] uint8_t nearest(Place place) const {
    const Point at = place.pixel();
    if (background && !readable.contains(at)) return *background;
    return plane.row(
        std::clamp(at.y, readable.top,
                   readable.bottom - 1))[std::clamp(at.x, readable.left, readable.right - 1)];
  }
};

}  // namespace

Plane remapped(const StageContext& context, const Plane& source, const Box& inside,
               const Mesh& mesh, const Box& window, bool halved) {
  const int shift = halved ? 1 : 0;
  const Source from{context.kernels,
                    source,
                    {inside.left >> shift, inside.top >> shift, (inside.right + shift) >> shift,
                     (inside.bottom + shift) >> shift}};
  const auto node = [&](int x, int y) {
    const Point at = mesh.exactly_at({x, y});
    return Place{int64_t{at.x} * (65536 / Mesh::one) >> shift,
                 int64_t{at.y} * (65536 / Mesh::one) >> shift};
  };
  Plane flat(window.width(), window.height());
  const auto draw_cell = [&](const Box& cell) {
    const std::array tops{node(cell.left, cell.top), node(cell.right, cell.top)};
    const std::array descents{tops[0].step_to(node(cell.left, cell.bottom), cell.height()),
                              tops[1].step_to(node(cell.right, cell.bottom), cell.height())};
    for (int y = 0; y < cell.height(); ++y) {
      const Place start = tops[0].plus(descents[0], 2 * y + 1);
      from.draw_run(start, start.step_to(tops[1].plus(descents[1], 2 * y + 1), cell.width()),
                    cell.width(), flat.row(cell.top + y - window.top) + (cell.left - window.left));
    }
  };
  context.for_bands(window.height(), [&](int top, int bottom) {
    const Box band{window.left, window.top + top, window.right, window.top + bottom};
    for (int y = band.top / mesh.pitch.y * mesh.pitch.y; y < band.bottom; y += mesh.pitch.y) {
      for (int x = band.left / mesh.pitch.x * mesh.pitch.x; x < band.right; x += mesh.pitch.x)
        draw_cell(intersection({x, y, x + mesh.pitch.x, y + mesh.pitch.y}, band));
    }
  });
  return flat;
}

Plane warped(const StageContext& context, const Plane& source, const Transform& map, Point size,
             uint8_t background) {
  constexpr int run = 256;  // The step is rounded, so each run starts afresh.
  const Source from{context.kernels, source, source.box(), background};
  const Transform back = map.inverse();
  const auto place = [&](int x, int y) {
    constexpr int coarser = Transform::shift - 16;
    return Place{(back.xx * x + back.xy * y + back.xy / 2 + back.x0) >> coarser,
                 (back.yx * x + back.yy * y + back.yy / 2 + back.y0) >> coarser};
  };
  const Place step = place(0, 0).step_to(place(run, 0), run);
  Plane result(size.x, size.y);
  context.for_bands(size.y, [&](int top, int bottom) {
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < size.x; x += run)
        from.draw_run(place(x, y), step, std::min(run, size.x - x), result.row(y) + x);
    }
  });
  return result;
}

}  // namespace recto
