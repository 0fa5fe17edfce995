#include "prepare/ink_depth.hpp"

#include <array>
#include <cstdlib>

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

// Large letters are drawn at a multiple of the ribbon's size and then reduced, or they would alias.
Plane drawn(const StageContext& context, const Plane& plane, const Box& inside, Mesh mesh, int size,
            bool halved) {
  const Point wanted = mesh.size;
  const int factor = std::clamp(size * 4 / (ribbon::ascent * (halved ? 6 : 3)), 1, 3);
  mesh.size = {wanted.x * factor, wanted.y * factor};
  mesh.pitch = {mesh.pitch.x * factor, mesh.pitch.y * factor};
  Plane flat = remapped(context, plane, inside, mesh, {0, 0, mesh.size.x, mesh.size.y}, halved);
  if (factor == 1) return flat;
  return with_width(context.kernels, with_height(context.kernels, flat, wanted.y), wanted.x);
}

// The weighted sum of the channels, stretched over all the levels.
Plane in_grey(const StageContext& context, const Raster& raster, const Box& inside,
              const Mesh& mesh, bool light) {
  const Point top = mesh({0, ribbon::top});
  const Point bottom = mesh({0, ribbon::baseline});
  const int size = length_of({bottom.x - top.x, bottom.y - top.y});
  const Colour weights = best_weights(raster, inside, mesh, size, light);
  const int width = mesh.size.x;
  std::vector<int16_t> sums(size_t(width) * ribbon::height);
  for (size_t c = 0; c < 3; ++c) {
    if (weights[c] == 0) continue;
    const Plane& plane = c == 0 ? raster.luma : c == 1 ? raster.blue : raster.red;
    const Plane flat = drawn(context, plane, inside, mesh, size, c > 0);
    for (int y = 0; y < ribbon::height; ++y) {
      const uint8_t* const in = flat.row(y);
      int16_t* const sum = &sums[size_t(y) * width];
      for (int x = 0; x < width; ++x) sum[x] = int16_t(sum[x] + weights[c] * in[x]);
    }
  }
  const auto [low, high] = std::ranges::minmax(sums);
  const int gain = 255 * 1024 / std::max(high - low, 128);
  Plane grey(width, ribbon::height);
  for (int y = 0; y < ribbon::height; ++y) {
    uint8_t* const out = grey.row(y);
    const int16_t* const sum = &sums[size_t(y) * width];
    for (int x = 0; x < width; ++x) out[x] = uint8_t(255 - ((high - sum[x]) * gain >> 10));
  }
  return grey;
}

}  // namespace

Plane black_on_white(const StageContext& context, const Raster& raster, const Box& inside,
                     const Mesh& mesh, int light, int blur) {
  const ImageKernels& kernels = context.kernels;
  Plane pixels = in_grey(context, raster, inside, mesh, light > 50);
  if (blur > 1) pixels = blurred(context, pixels, blur);
  const int width = pixels.width();

  // A closing removes the strokes and leaves the ground, with its shadows and watermarks.
  constexpr int stroke = ribbon::ascent / 3;
  const Plane ground = darkest_near(kernels, lightest_near(kernels, pixels, stroke), stroke);
  std::array<int, 256> gains{};
  for (int level = 0; level < 256; ++level) gains[level] = 255 * 256 / std::max(level, 64);
  for (int y = 0; y < ribbon::height; ++y) {
    uint8_t* const row = pixels.row(y);
    const uint8_t* const level = ground.row(y);
    for (int x = 0; x < width; ++x) row[x] = uint8_t((level[x] - row[x]) * gains[level[x]] >> 8);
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
  std::vector<int> strengths;
  for (int x = 0; x < width; ++x)
    strengths.push_back(255 * 256 / std::max<int>(deepest.row(0)[x], least));
  for (int y = 0; y < ribbon::height; ++y) {
    uint8_t* const row = pixels.row(y);
    for (int x = 0; x < width; ++x)
      row[x] = uint8_t(std::max(255 - (row[x] * strengths[x] >> 8), 0));
  }
  return pixels;
}

}  // namespace recto
