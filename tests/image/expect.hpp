// What a decoded picture should look like.
#pragma once

#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "support/check.hpp"
#include "support/image_files.hpp"

namespace recto::test {

// Red, green and blue, from 0 to 255.
using Colour = std::array<double, 3>;
using ColourAt = std::function<Colour(int x, int y)>;

inline Colour grey(double level) { return {level, level, level}; }

inline double level_of(const Picture& picture, int x, int y, int channel) {
  return picture.sample(x, y, channel) * 255.0 / ((1 << picture.bits) - 1);
}

// Grey or RGB, with alpha after it if the channels are even, on white.
inline ColourAt as_shown(const Picture& picture) {
  return [=](int x, int y) {
    const bool has_alpha = picture.channels % 2 == 0;
    const double cover = has_alpha ? level_of(picture, x, y, picture.channels - 1) / 255 : 1;
    Colour colour{};
    for (int c = 0; c < 3; ++c) {
      colour[c] = level_of(picture, x, y, picture.channels < 3 ? 0 : c) * cover + 255 * (1 - cover);
    }
    return colour;
  };
}

// Keeps alpha above half, so that no stroke stands alone and the ground stays white.
inline Picture mostly_opaque(Picture picture) {
  if (picture.channels % 2 != 0) return picture;
  picture.sample = [base = picture](int x, int y, int channel) {
    return base.sample(x, y, channel) | unsigned(channel + 1 == base.channels) << (base.bits - 1);
  };
  return picture;
}

inline double luma_of(const Colour& c) { return 0.299 * c[0] + 0.587 * c[1] + 0.114 * c[2]; }

// Compares all three planes with JPEG's formulas. Missing chroma counts as grey.
inline void expect_raster(const Raster& raster, Point size, const ColourAt& expected,
                          double tolerance = 2) {
  ck_assert(raster.luma.size() == size);
  ck_assert(raster.blue.empty() ||
            raster.blue.size() == (Point{(size.x + 1) / 2, (size.y + 1) / 2}));
  const auto compare = [&](const Plane& plane, int x, int y, double value) {
    const int actual = plane.empty() ? 128 : plane.row(y)[x];
    if (std::abs(actual - value) > tolerance) {
      ck_abort_msg("%d is not %.1f at %d,%d of %dx%d", actual, value, x, y, plane.width(),
                   plane.height());
    }
  };
  for (int y = 0; y < size.y; y += 2) {
    for (int x = 0; x < size.x; x += 2) {
      Colour mean{};
      for (int i = 0; i < 4; ++i) {
        const Point at{std::min(x + i % 2, size.x - 1), std::min(y + i / 2, size.y - 1)};
        const Colour colour = expected(at.x, at.y);
        compare(raster.luma, at.x, at.y, luma_of(colour));
        for (int c = 0; c < 3; ++c) mean[c] += colour[c] / 4;
      }
      compare(raster.blue, x / 2, y / 2, 128 + (mean[2] - luma_of(mean)) / 1.772);
      compare(raster.red, x / 2, y / 2, 128 + (mean[0] - luma_of(mean)) / 1.402);
    }
  }
}

inline void expect_picture(const Raster& raster, const Picture& picture, double tolerance = 2) {
  expect_raster(raster, picture.size, as_shown(picture), tolerance);
}

inline void expect_refusal(const FileData& file, Status status, const char* words) {
  const Error error = error_of([&] { decoded(file); });
  ASSERT_CONTAINS(error.what(), words);
  ck_assert(error.status() == status);
}

// Runs `action` and returns the number of bytes that it wrote to standard error.
template <typename Action>
off_t printed_by(Action action) {
  FILE* const log = std::tmpfile();
  const int saved = dup(STDERR_FILENO);
  dup2(fileno(log), STDERR_FILENO);
  action();
  const off_t size = lseek(STDERR_FILENO, 0, SEEK_END);
  dup2(saved, STDERR_FILENO);
  close(saved);
  ck_assert(std::fclose(log) == 0);
  return size;
}

inline FileData bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace recto::test
