#include "detect/scaling.hpp"

#include <algorithm>
#include <vector>

#include "base/integer.hpp"

namespace recto {
namespace {

Plane reduced(const ImageKernels& kernels, const Plane& source, const Box& box, int factor) {
  const auto equal_weights = [](int count) {
    std::vector<int16_t> weights(count);
    for (int n = 0; n < count; ++n) {
      weights[n] = int16_t(blend_one * (n + 1) / count - blend_one * n / count);
    }
    return weights;
  };
  const std::vector<int16_t> weights = equal_weights(factor);
  const std::vector<int16_t> last_weights = equal_weights((box.height() - 1) % factor + 1);
  const int width = box.width();
  Plane result(divide_up(width, factor), divide_up(box.height(), factor));
  Plane blended(width + factor, 2, 0);
  uint8_t* const columns = blended.row(0);
  uint8_t* const squares = blended.row(1);
  for (int y = 0; y < result.height(); ++y) {
    const std::vector<int16_t>& down = y + 1 < result.height() ? weights : last_weights;
    kernels.blend_rows(source.row(box.top + y * factor) + box.left, source.stride(), down.data(),
                       int(down.size()), width, factor == 1 ? result.row(y) : columns);
    if (factor == 1) continue;
    std::fill_n(columns + width, factor, columns[width - 1]);
    kernels.blend_rows(columns, 1, weights.data(), factor, width, squares);
    uint8_t* out = result.row(y);
    for (int x = 0; x < width; x += factor) *out++ = squares[x];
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

Raster reduced(const ImageKernels& kernels, const Raster& picture, const Box& box, int factor) {
  const Box halved{box.left / 2, box.top / 2, divide_up(box.right, 2), divide_up(box.bottom, 2)};
  return with_planes(picture, reduced(kernels, picture.luma, box, factor),
                     [&](const Plane& plane) { return reduced(kernels, plane, halved, factor); });
}

Raster doubled(const ImageKernels& kernels, const Raster& picture) {
  const Point size = picture.luma.size();
  return with_planes(picture, doubled(kernels, picture.luma, {2 * size.x, 2 * size.y}),
                     [&](const Plane& plane) { return doubled(kernels, plane, size); });
}

}  // namespace recto
