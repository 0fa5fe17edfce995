#include "train/render/canvas.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/integer.hpp"

namespace recto::train {
namespace {

// The compiler's own vectors, which every CPU's baseline has, and which give the same on all.
using Lanes = int16_t __attribute__((vector_size(Canvas::lanes * sizeof(int16_t))));

Lanes load(const int16_t* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

void store(int16_t* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }

Lanes all(int value) { return Lanes{} + int16_t(value); }

Lanes clamped(Lanes lanes, int low, int high) {
  lanes = lanes > all(low) ? lanes : all(low);
  return lanes < all(high) ? lanes : all(high);
}

// Replaces each vector of levels by change(levels, x, y).
void transform(Canvas& canvas, const auto& change) {
  const int width = canvas.width();
  for (int y = 0; y < canvas.height(); ++y) {
    int16_t* const row = canvas.row(y);
    for (int x = 0; x < width; x += Canvas::lanes) store(row + x, change(load(row + x), x, y));
  }
}

// Filters with {share, 1 - 2 share, share}, where the shares are in 64ths. Edges are repeated.
void filter_rows(Canvas& canvas, int share) {
  const int width = canvas.width();
  for (int y = 0; y < canvas.height(); ++y) {
    int16_t* const row = canvas.row(y);
    row[-1] = row[0];
    row[width] = row[width - 1];
    Lanes left = load(row - 1);
    for (int x = 0; x < width; x += Canvas::lanes) {
      const Lanes centre = load(row + x);
      const Lanes curve = left + load(row + x + 1) - centre - centre;
      left = load(row + x + Canvas::lanes - 1);
      store(row + x, centre + ((curve * all(share) + 32) >> 6));
    }
  }
}

void filter_columns(Canvas& canvas, int share) {
  const int width = canvas.width();
  int16_t* const above = canvas.row(-1);
  std::copy_n(canvas.row(0), width, above);
  std::copy_n(canvas.row(canvas.height() - 1), width, canvas.row(canvas.height()));
  for (int y = 0; y < canvas.height(); ++y) {
    int16_t* const row = canvas.row(y);
    const int16_t* const below = canvas.row(y + 1);
    for (int x = 0; x < width; x += Canvas::lanes) {
      const Lanes centre = load(row + x);
      const Lanes curve = load(above + x) + load(below + x) - centre - centre;
      store(above + x, centre);
      store(row + x, centre + ((curve * all(share) + 32) >> 6));
    }
  }
}

// Variances add up, and a pass with equal taps has one of 2/3.
void blur_along(Canvas& canvas, float radius, void (*filter)(Canvas&, int)) {
  constexpr int most_share = 21;
  for (int left = int(radius * radius * 32); left > 0; left -= most_share) {
    filter(canvas, std::min(left, most_share));
  }
}

std::vector<int16_t> noise_field(int radius) {
  constexpr uint32_t mask = Noise::size - 1;
  Random random{uint64_t(radius)};
  std::vector<int64_t> values(Noise::size);
  for (int64_t& value : values) value = int64_t{random.below(128)} + random.below(128) - 127;
  std::vector<int64_t> sums(Noise::size);
  for (const uint32_t step : {1U, Noise::pitch, 1U, Noise::pitch}) {
    // The step is odd, so this visits every value once.
    int64_t sum = 0;
    for (uint32_t i = 0; i < uint32_t(radius); ++i) sum += values[i * step & mask];
    for (uint32_t i = 0; i < Noise::size; ++i) {
      sum += values[(i + uint32_t(radius)) * step & mask];
      sums[i * step & mask] = sum;
      sum -= values[i * step & mask];
    }
    values.swap(sums);
  }
  int64_t magnitude = 0;
  for (const int64_t value : values) magnitude += std::abs(value);
  // The mean magnitude of a normal distribution is 0.8 standard deviations.
  const int64_t deviation = magnitude * 5 / 4 / Noise::size;
  std::vector<int16_t> field(Noise::size + Canvas::lanes);
  for (uint32_t i = 0; i < field.size(); ++i) {
    field[i] = int16_t(std::clamp<int64_t>(values[i & mask] * 32 / deviation, -127, 127));
  }
  return field;
}

}  // namespace

Canvas::Canvas(int width, int height)
    : width_(width),
      height_(height),
      stride_(size_t(divide_up(width, lanes) + 2) * lanes),
      levels_(stride_ * size_t(height + 2)) {}

void Canvas::add_ink(const Box& area, int level) {
  const Box inside = intersection(area, box());
  for (int y = inside.top; y < inside.bottom; ++y) {
    for (int x = inside.left; x < inside.right; ++x) {
      row(y)[x] = std::max(row(y)[x], int16_t(level));
    }
  }
}

void Canvas::fade(const Box& area, int percent_left) {
  const Box inside = intersection(area, box());
  for (int y = inside.top; y < inside.bottom; ++y) {
    for (int x = inside.left; x < inside.right; ++x) {
      row(y)[x] = int16_t(row(y)[x] * percent_left / 100);
    }
  }
}

Plane Canvas::to_plane(int paper, int ink) const {
  using Bytes = uint8_t __attribute__((vector_size(lanes)));
  const Lanes depth = all((paper - ink) / 4);
  Plane plane(width_, height_);
  for (int y = 0; y < height_; ++y) {
    const int16_t* const from = row(y);
    uint8_t* const to = plane.row(y);
    for (int x = 0; x < width_; x += lanes) {
      const Lanes grey = all(paper) - ((clamped(load(from + x), -256, 511) * depth) >> 6);
      const auto bytes = __builtin_convertvector(clamped(grey, 0, 255), Bytes);
      std::memcpy(to + x, &bytes, sizeof bytes);
    }
  }
  return plane;
}

Noise::Noise(Grain grain, Random& random) : start_(random.below(size)) {
  static const std::array fields{noise_field(0), noise_field(1), noise_field(4), noise_field(24)};
  field_ = fields[size_t(grain)].data();
}

void blur(Canvas& canvas, float x_radius, float y_radius) {
  blur_along(canvas, x_radius, filter_rows);
  blur_along(canvas, y_radius, filter_columns);
}

void sharpen(Canvas& canvas, float amount) {
  filter_rows(canvas, -int(amount * 32));
  filter_columns(canvas, -int(amount * 32));
}

void add_noise(Canvas& canvas, Grain grain, float levels, Random& random) {
  const Noise noise(grain, random);
  const Lanes gain = all(std::min(int(levels * 4), 255));
  transform(canvas,
            [&](Lanes ink, int x, int y) { return ink + ((load(noise.at(x, y)) * gain) >> 7); });
}

void vary_ink(Canvas& canvas, Grain grain, float share, Random& random) {
  const Noise noise(grain, random);
  const Lanes gain = all(std::min(int(share * 256), 255));
  transform(canvas, [&](Lanes ink, int x, int y) {
    const Lanes factor = clamped(((load(noise.at(x, y)) * gain) >> 7) + 64, 0, 127);
    return (clamped(ink, 0, Canvas::full_ink) * factor) >> 6;
  });
}

void stretch_levels(Canvas& canvas, int low, int high) {
  const int range = std::max(high - low, 1);
  const Lanes gain = all(Canvas::full_ink * 128 / range);
  transform(canvas, [&](Lanes ink, int /*x*/, int /*y*/) {
    return (clamped(ink - all(low), 0, range) * gain) >> 7;
  });
}

void paint(Canvas& canvas, const Canvas& mask, Point offset, int level) {
  const Box moved{offset.x, offset.y, offset.x + mask.width(), offset.y + mask.height()};
  const Box area = intersection(moved, canvas.box());
  for (int y = area.top; y < area.bottom; ++y) {
    int16_t* const row = canvas.row(y);
    const int16_t* const cover = mask.row(y - offset.y);
    for (int x = area.left; x < area.right; ++x) {
      row[x] = int16_t(row[x] + (level - row[x]) * cover[x - offset.x] / Canvas::full_ink);
    }
  }
}

int stroke_level(const Canvas& canvas) {
  int64_t sum = 0;
  int64_t squares = 0;
  for (int y = canvas.height() / 3; y < canvas.height() * 3 / 4; y += 1 + canvas.height() / 12) {
    const int16_t* const row = canvas.row(y);
    for (int x = 0; x < canvas.width(); ++x) {
      sum += row[x];
      squares += int64_t{row[x]} * row[x];
    }
  }
  return sum > 0 ? int(squares / sum) : Canvas::full_ink / 2;
}

Canvas dotted(const Canvas& canvas, Point pitch, float diameter) {
  const float radius = diameter * float(pitch.y) / 2;
  const int reach = int(radius) + 1;
  std::vector<std::pair<Point, int16_t>> dot;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const float inside = std::min(radius + 0.5F - std::sqrt(float(x * x + y * y)), 1.0F);
      if (inside > 0) dot.emplace_back(Point{x, y}, int16_t(inside * Canvas::full_ink));
    }
  }
  Canvas dots(canvas.width() * pitch.x, canvas.height() * pitch.y);
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      if (canvas.row(y)[x] < Canvas::full_ink / 3) continue;
      for (const auto& [offset, level] : dot) {
        const Point at{x * pitch.x + pitch.x / 2 + offset.x, y * pitch.y + pitch.y / 2 + offset.y};
        if (dots.box().contains(at)) dots.row(at.y)[at.x] = std::max(dots.row(at.y)[at.x], level);
      }
    }
  }
  return dots;
}

Canvas enlarged(const Canvas& canvas, Point factor) {
  Canvas large(canvas.width() * factor.x, canvas.height() * factor.y);
  for (int y = 0; y < canvas.height(); ++y) {
    int16_t* const first = large.row(y * factor.y);
    for (int x = 0; x < canvas.width(); ++x) {
      std::fill_n(first + ptrdiff_t{x} * factor.x, factor.x, canvas.row(y)[x]);
    }
    for (int copy = 1; copy < factor.y; ++copy) {
      std::copy_n(first, large.width(), large.row(y * factor.y + copy));
    }
  }
  return large;
}

}  // namespace recto::train
