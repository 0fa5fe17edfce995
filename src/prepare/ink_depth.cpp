#include "prepare/ink_depth.hpp"

#include <array>
#include <cstdlib>

#include "image/lanes.hpp"
#include "prepare/cells.hpp"
#include "prepare/remap.hpp"
#include "prepare/resample.hpp"

namespace recto {
namespace {

using Colour = std::array<int, 3>;  // Y, Cb and Cr, or a weight for each.

int dot(const Colour& a, const Colour& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

std::vector<Colour> colours_in(std::initializer_list<int> rows, const Raster& raster,
                               const Box& inside, const Mesh& mesh) {
  std::vector<Colour> colours;
  const int step = std::max(mesh.size.x / 48, 2);
  for (const int y : rows) {
    for (int x = ribbon::ascent + y % step; x < mesh.size.x - ribbon::ascent; x += step) {
      const Point at = mesh({x, y});
      const int u = std::clamp(at.x, inside.left, inside.right - 1);
      const int v = std::clamp(at.y, inside.top, inside.bottom - 1);
      colours.push_back(
          {raster.luma.row(v)[u], raster.blue.row(v / 2)[u / 2], raster.red.row(v / 2)[u / 2]});
    }
  }
  return colours;
}

// The mean of each product of two channels, about `middle`.
std::array<Colour, 3> moments_of(const std::vector<Colour>& colours, const Colour& middle) {
  std::array<Colour, 3> moments{};
  for (const Colour& colour : colours) {
    for (int i = 0; i < 9; ++i)
      moments[i / 3][i % 3] += (colour[i / 3] - middle[i / 3]) * (colour[i % 3] - middle[i % 3]);
  }
  for (int i = 0; i < 9; ++i) moments[i / 3][i % 3] /= int(colours.size());
  return moments;
}

// The weights of the channels, in quarters, under which the letters are darkest and their ground
// is most even: Fisher's discriminant, by search. So a stamp or a second ground colour drops out.
Colour best_weights(const Raster& raster, const Box& inside, const Mesh& mesh, int size,
                    bool light) {
  const Colour brightness{light ? -4 : 4, 0, 0};
  if (raster.blue.empty()) return brightness;
  const std::vector<Colour> core = colours_in({26, 29, 32, 35, 38, 41}, raster, inside, mesh);
  const std::vector<Colour> around = colours_in({14, 17, 47, 50}, raster, inside, mesh);
  if (core.empty() || around.empty()) return brightness;
  Colour ground{};
  for (size_t c = 0; c < 3; ++c) {
    Histogram levels;
    for (const Colour& colour : around) levels.add(colour[c]);
    ground[c] = levels.percentile(50);
  }
  const std::array signal = moments_of(core, ground);
  std::array noise = moments_of(around, ground);
  // Colour has half the resolution, which costs small letters most.
  const int blur = 8 + 160 / std::max(size, 4);
  noise[0][0] += 100;
  noise[1][1] += blur * blur;
  noise[2][2] += blur * blur;
  const auto merit = [&](const Colour& w) {
    const auto spread = [&](const std::array<Colour, 3>& m) {
      return int64_t{dot(w, {dot(w, m[0]), dot(w, m[1]), dot(w, m[2])})};
    };
    return spread(signal) * 256 / std::max<int64_t>(spread(noise), 1);
  };
  std::pair best{merit(brightness) * (size < 14 ? 15 : 11) / 10, brightness};
  for (const int luma : {4, 2, 0}) {
    for (int blue = -8; blue <= 8; blue += 2) {
      for (int red = -8; red <= 8; red += 2) {
        const Colour weights{luma, blue, red};
        if (merit(weights) > best.first) best = {merit(weights), weights};
      }
    }
  }
  Colour weights = best.second;
  // Brightness says which side of the ground is ink, unless the two differ mainly in colour.
  int64_t lighter = 0;
  for (const Colour& colour : core) lighter += dot(weights, colour) - dot(weights, ground);
  const int64_t with_luma = dot(weights, signal[0]);
  const bool by_luma = signal[0][0] > signal[1][1] + signal[2][2];
  if (weights != brightness && (by_luma ? (with_luma > 0) == light : lighter > 0))
    weights = {-weights[0], -weights[1], -weights[2]};
  return weights;
}

// Large letters are drawn at their own size and then reduced, or they would alias.
Plane drawn(const StageContext& context, const Plane& plane, const Box& inside, Mesh mesh, int size,
            bool halved) {
  const Point wanted = mesh.size;
  if (halved) size /= 2;
  const bool is_large = size * 3 > ribbon::ascent * 4;
  if (is_large) {
    size = std::min(size, 3 * ribbon::ascent);
    mesh.pitch = {size, ribbon::height * size / ribbon::ascent};
    mesh.size = {wanted.x * size / ribbon::ascent, mesh.pitch.y};
  }
  Plane flat = remapped(context, plane, inside, mesh, {0, 0, mesh.size.x, mesh.size.y}, halved);
  if (!is_large) return flat;
  return with_width(context.kernels, with_height(context.kernels, flat, wanted.y), wanted.x);
}

// Calls change(x, pixels) for each stretch of a row. Their length is fixed, and they are copies, so
// that the compiler can vectorise it.
constexpr int stretch = 16;
using Stretch = std::array<uint8_t, stretch>;
void change_row(uint8_t* row, int width, const auto& change) {
  for (int x = 0; x < width; x += stretch) {
    auto pixels = load<Stretch>(row + x);
    change(x, pixels);
    store(row + x, pixels);
  }
}

constexpr uint16_t high_half(int a, uint16_t b) {
  return uint16_t(uint32_t{uint16_t(a)} * b >> 16);
}

// For each level of the ground, in 1/256ths, what makes black on it as deep as on white.
constexpr std::array<uint16_t, 256> gains = [] {
  std::array<uint16_t, 256> all{};
  for (int level = 0; level < 256; ++level) all[level] = uint16_t(255 * 256 / std::max(level, 64));
  return all;
}();

// The weighted sum of the channels, stretched over all the levels.
Plane in_grey(const StageContext& context, const Raster& raster, const Box& inside,
              const Mesh& mesh, bool light, bool by_colour) {
  const Point top = mesh({0, ribbon::top});
  const Point bottom = mesh({0, ribbon::baseline});
  const int size = length_of({bottom.x - top.x, bottom.y - top.y});
  const Colour weights =
      by_colour ? best_weights(raster, inside, mesh, size, light) : Colour{light ? -4 : 4, 0, 0};
  const int width = mesh.size.x;
  Plane grey(width, ribbon::height, 0);
  std::vector<int16_t> sums(size_t(grey.stride()) * ribbon::height);
  const auto sums_of = [&](int y) { return &sums[size_t(y * grey.stride())]; };
  for (size_t c = 0; c < 3; ++c) {
    if (weights[c] == 0) continue;
    const Plane& plane = c == 0 ? raster.luma : c == 1 ? raster.blue : raster.red;
    Plane flat = drawn(context, plane, inside, mesh, size, c > 0);
    for (int y = 0; y < ribbon::height; ++y) {
      std::fill(flat.row(y) + width, flat.row(y + 1), flat.row(y)[width - 1]);
      for (int x = 0; x < flat.stride(); x += stretch) {
        const auto pixels = load<Stretch>(flat.row(y) + x);
        int16_t* const sum = sums_of(y) + x;
        for (int n = 0; n < stretch; ++n) sum[n] = int16_t(sum[n] + weights[c] * pixels[n]);
      }
    }
  }
  int16_t low = INT16_MAX;
  int16_t high = INT16_MIN;
  // The compiler vectorises this only if it sees that the count is in whole stretches.
  for (size_t i = 0; i < sums.size() / stretch * stretch; ++i) {
    low = std::min(low, int16_t{sums[i]});
    high = std::max(high, int16_t{sums[i]});
  }
  const auto gain = uint16_t(255 * 1024 / std::max(high - low, 128) * 8);
  for (int y = 0; y < ribbon::height; ++y) {
    change_row(grey.row(y), width, [sum = sums_of(y), high, gain](int x, Stretch& pixels) {
      for (int n = 0; n < stretch; ++n)
        pixels[n] = uint8_t(255 - high_half((high - sum[x + n]) * 8, gain));
    });
  }
  return grey;
}

// A word that is selected, or on a badge, is light on dark within a line that is not.
void invert_reversed_words(const ImageKernels& kernels, Plane& pixels) {
  const int width = pixels.width();
  Plane edge(width, 1);  // The ground just over and under the letters.
  kernels.lightest_of_rows(pixels.row(ribbon::top - 1), (ribbon::ascent + 3) * pixels.stride(), 2,
                           width, edge.row(0));
  constexpr int stroke = ribbon::ascent / 3;
  edge = lightest_near(kernels, darkest_near(kernels, edge, stroke), 2 * stroke);
  edge = darkest_near(kernels, edge, stroke);  // Neither light strokes nor dark ones are left.
  const uint8_t* const ground = edge.row(0);
  for (int left = 0, right = 0; left < width; left = right + 1) {
    int64_t lighter = 0;
    for (right = left; right < width && ground[right] < 190; ++right) {
      for (int y = ribbon::top + 8; y < ribbon::baseline; y += 4)
        lighter += pixels.row(y)[right] - ground[right];
    }
    if (right - left < ribbon::ascent || lighter < int64_t{right - left} * 50) continue;
    for (int y = 0; y < ribbon::height; ++y) {
      const bool is_near = y >= ribbon::top - 3 && y < ribbon::baseline + 7;
      for (int x = std::max(left - 2, 0); x < std::min(right + 2, width); ++x) {
        const int rise = is_near && x > left && x + 1 < right ? pixels.row(y)[x] - ground[x] : 0;
        pixels.row(y)[x] = uint8_t(255 - std::max(rise, 0) * 255 / std::max(255 - ground[x], 1));
      }
    }
  }
}

// Each dark patch raised to the level at which it first joins the top or the bottom.
Plane with_holes_filled(const Plane& pixels) {
  const auto [width, height] = pixels.size();
  Plane filled(width, height, 255);
  for (const int y : {0, height - 1}) std::copy_n(pixels.row(y), width, filled.row(y));
  // The ground between letters does not wind, so a few sweeps reach all of it.
  for (const int step : {1, -1, 1, -1}) {
    for (int y = step > 0 ? 1 : height - 2; y > 0 && y < height - 1; y += step) {
      uint8_t* const row = filled.row(y);
      for (int x = step > 0 ? 0 : width - 1, last = 255; x >= 0 && x < width; x += step) {
        last =
            std::max<int>(pixels.row(y)[x], std::min<int>({row[x], filled.row(y - step)[x], last}));
        row[x] = uint8_t(last);
      }
    }
  }
  return filled;
}

}  // namespace

Plane black_on_white(const StageContext& context, const Raster& raster, const Box& inside,
                     const Mesh& mesh, int light, Lettering lettering) {
  const ImageKernels& kernels = context.kernels;
  // Colours are weighted against what lies around the line, which would cancel an outline too, or a
  // selected word with its ground.
  const bool by_colour = lettering == Lettering::solid || lettering == Lettering::dotted;
  Plane pixels = in_grey(context, raster, inside, mesh, light > 50, by_colour);
  if (lettering == Lettering::mixed) invert_reversed_words(kernels, pixels);
  if (lettering == Lettering::dotted) pixels = blurred(context, pixels, 4);
  const int width = pixels.width();

  // A closing removes the strokes and leaves the ground, with its shadows and watermarks.
  constexpr int stroke = ribbon::ascent / 3;
  const Plane ground = lettering == Lettering::outlined
                           ? with_holes_filled(pixels)
                           : darkest_near(kernels, lightest_near(kernels, pixels, stroke), stroke);
  for (int y = 0; y < ribbon::height; ++y) {
    change_row(pixels.row(y), width, [levels = ground.row(y)](int x, Stretch& row) {
      const auto level = load<Stretch>(levels + x);
      std::array<uint16_t, stretch> gain;
      for (int n = 0; n < stretch; ++n) gain[n] = gains[level[n]];
      for (int n = 0; n < stretch; ++n)
        row[n] = uint8_t(high_half((level[n] - row[n]) * 256, gain[n]));
    });
  }

  // Each word is made as dark as the darkest, unless it is no deeper than the grain of the ground.
  Plane deepest(width, 1);
  kernels.lightest_of_rows(pixels.row(ribbon::top + 3), pixels.stride(), ribbon::ascent - 5, width,
                           deepest.row(0));
  Histogram depths;
  for (int x = 0; x < width; ++x) depths.add(pixels.row(ribbon::top - 6 + x * 7 % 36)[x]);
  const int darkest = levels_of(context, deepest, 1).percentile(90);
  const int least = std::max({std::min(6 * depths.percentile(40), darkest), darkest / 5, 16});
  deepest = darkest_near(kernels, lightest_near(kernels, deepest, 2 * ribbon::ascent + 4),
                         2 * ribbon::ascent);
  std::vector<uint16_t> strengths(size_t(pixels.stride()));
  for (int x = 0; x < width; ++x)
    strengths[x] = uint16_t(255 * 256 / std::max<int>(deepest.row(0)[x], least));
  for (int y = 0; y < ribbon::height; ++y) {
    change_row(pixels.row(y), width, [strength = strengths.data()](int x, Stretch& row) {
      for (int n = 0; n < stretch; ++n) {
        const auto level = int16_t(255 - high_half(row[n] * 256, strength[x + n]));
        row[n] = uint8_t(level < 0 ? int16_t{0} : level);
      }
    });
  }
  return pixels;
}

}  // namespace recto
