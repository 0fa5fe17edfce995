#include "detect/scaling.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/integer.hpp"

namespace recto {
namespace {

Point half_of(Point size) { return {divide_up(size.x, 2), divide_up(size.y, 2)}; }

Plane halved(const ImageKernels& kernels, const Plane& source) {
  constexpr int16_t halves[] = {blend_one / 2, blend_one / 2};
  constexpr int run = 16;  // Of a fixed length, for the compiler to vectorise.
  const Point size = half_of(source.size());
  Plane result(size.x, size.y);
  Plane blended(source.width() + 2 * run, 1, 0);
  uint8_t* const row = blended.row(0);
  for (int y = 0; y < size.y; ++y) {
    const ptrdiff_t down = 2 * y + 1 < source.height() ? source.stride() : 0;
    kernels.blend_rows(source.row(2 * y), down, halves, 2, source.width(), row);
    row[source.width()] = row[source.width() - 1];
    for (ptrdiff_t x = 0; x < size.x; x += run) {
      std::array<uint16_t, run> pairs{};
      std::array<uint8_t, run> means{};
      std::memcpy(pairs.data(), row + 2 * x, sizeof pairs);
      for (int n = 0; n < run; ++n) means[n] = uint8_t(((pairs[n] & 255) + (pairs[n] >> 8)) / 2);
      std::memcpy(result.row(y) + x, means.data(), run);
    }
  }
  return result;
}

Plane part_of(const Plane& source, const Box& box) {
  Plane result(box.width(), box.height());
  for (int y = 0; y < box.height(); ++y) {
    std::copy_n(source.row(box.top + y) + box.left, box.width(), result.row(y));
  }
  return result;
}

// Enlarges the columns to `height`, by linear interpolation, and makes them rows.
Plane doubled_and_transposed(const ImageKernels& kernels, const Plane& source, int height) {
  constexpr int16_t weights[] = {3 * blend_one / 4, blend_one / 4};
  Plane tall(source.width(), height);
  for (int y = 0; y < height; ++y) {
    const int other = std::clamp(y / 2 + (y % 2 == 0 ? -1 : 1), 0, source.height() - 1);
    kernels.blend_rows(source.row(y / 2), (other - y / 2) * source.stride(), weights, 2,
                       source.width(), tall.row(y));
  }
  Plane result(height, source.width());
  kernels.transpose(tall.row(0), tall.stride(), tall.width(), height, result.row(0),
                    result.stride());
  return result;
}

Plane doubled(const ImageKernels& kernels, const Plane& source, Point size) {
  return doubled_and_transposed(kernels, doubled_and_transposed(kernels, source, size.y), size.x);
}

template <typename Chroma>
Raster with_planes(const Raster& picture, Plane luma, const Chroma& chroma) {
  Raster result;
  result.luma = std::move(luma);
  if (!picture.blue.empty()) {
    result.blue = chroma(picture.blue);
    result.red = chroma(picture.red);
  }
  return result;
}

}  // namespace

Raster halved(const ImageKernels& kernels, const Raster& picture) {
  return with_planes(picture, halved(kernels, picture.luma),
                     [&](const Plane& plane) { return halved(kernels, plane); });
}

Raster part_of(const Raster& picture, const Box& box) {
  const Point end = half_of({box.right, box.bottom});
  return with_planes(picture, part_of(picture.luma, box), [&](const Plane& plane) {
    return part_of(plane, {box.left / 2, box.top / 2, end.x, end.y});
  });
}

Raster doubled(const ImageKernels& kernels, const Raster& picture) {
  const Point size = picture.luma.size();
  return with_planes(picture, doubled(kernels, picture.luma, {2 * size.x, 2 * size.y}),
                     [&](const Plane& plane) { return doubled(kernels, plane, size); });
}

}  // namespace recto
