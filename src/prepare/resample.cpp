#include "prepare/resample.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace recto {
namespace {

// Keys' cubic with a = -3/4, which sharpens a little, as the scaler of the models' training did.
int64_t cubic(int64_t distance) {
  constexpr int64_t one = subpixel_one;
  const int64_t x = std::abs(distance);
  const int64_t square = x * x / one;
  const int64_t cube = square * x / one;
  if (x < one) return (5 * cube - 9 * square) / 4 + one;
  if (x < 2 * one) return (-3 * cube + 15 * square) / 4 - 6 * x + 3 * one;
  return 0;
}

Plane transposed(const ImageKernels& kernels, const Plane& source) {
  Plane result(source.height(), source.width());
  kernels.transpose(source.row(0), source.stride(), source.width(), source.height(), result.row(0),
                    result.stride());
  return result;
}

}  // namespace

Sampler::Sampler(int64_t step, int blur_percent) {
  const int64_t width = std::max(step, subpixel_one) * blur_percent / 100;
  taps_ = 2 * int((2 * width + subpixel_one - 1) / subpixel_one);
  phases_ = int(std::clamp<int64_t>(16 * subpixel_one / width, 1, 16));
  weights_.resize(size_t(taps_) * phases_);
  for (int phase = 0; phase < phases_; ++phase) {
    const auto shape = [&](int tap) {
      const int64_t distance =
          (tap - taps_ / 2 + 1) * subpixel_one - phase * subpixel_one / phases_;
      return cubic(distance * subpixel_one / width);
    };
    int64_t total = 0;
    for (int tap = 0; tap < taps_; ++tap) total += shape(tap);
    // Rounding the running sum makes the weights add up exactly, so flat grey stays flat.
    int64_t sum = 0;
    int64_t given = 0;
    for (int tap = 0; tap < taps_; ++tap) {
      sum += shape(tap);
      const int64_t due = divide_rounding(sum * blend_one, total);
      weights_[size_t(phase) * taps_ + tap] = int16_t(due - given);
      given = due;
    }
  }
}

void Sampler::sample(const ImageKernels& kernels, const Plane& source, int x, int64_t y, int count,
                     uint8_t* out) const {
  // Counted from the middle of the first row, and made positive so that division rounds down.
  constexpr int64_t bias = int64_t{1} << 30;
  const int64_t position =
      (((y - subpixel_one / 2) * phases_ + subpixel_one / 2) >> 16) + bias * phases_;
  const int first = int(position / phases_ - bias) - taps_ / 2 + 1;
  const int16_t* weights = &weights_[size_t(position % phases_) * taps_];
  if (first >= 0 && first + taps_ <= source.height()) {
    kernels.blend_rows(source.row(first) + x, source.stride(), weights, taps_, count, out);
    return;
  }
  const auto inside = [&](int row) { return std::clamp(row, 0, source.height() - 1); };
  const int top = inside(first);
  std::vector<int16_t> folded(size_t(inside(first + taps_ - 1) - top + 1));
  for (int tap = 0; tap < taps_; ++tap) {
    int16_t& weight = folded[inside(first + tap) - top];
    weight = int16_t(weight + weights[tap]);
  }
  kernels.blend_rows(source.row(top) + x, source.stride(), folded.data(), int(folded.size()), count,
                     out);
}

Plane with_height(const ImageKernels& kernels, const Plane& source, int height, int blur_percent) {
  const int64_t span = source.height() * subpixel_one;
  const Sampler sampler(span / height, blur_percent);
  Plane result(source.width(), height);
  for (int y = 0; y < height; ++y) {
    sampler.sample(kernels, source, 0, span * y / height + span / height / 2, source.width(),
                   result.row(y));
  }
  return result;
}

Plane with_width(const ImageKernels& kernels, const Plane& source, int width, int blur_percent) {
  return transposed(kernels,
                    with_height(kernels, transposed(kernels, source), width, blur_percent));
}

Plane blurred(const StageContext& context, const Plane& source, int pitch) {
  // A triangle: two means of `pitch` pixels, one after the other.
  const int reach = pitch - 1;
  std::vector<int16_t> weights;
  int given = 0;
  for (int offset = -reach; offset <= reach; ++offset) {
    weights.push_back(int16_t((pitch - std::abs(offset)) * blend_one / (pitch * pitch)));
    given += weights.back();
  }
  weights[reach] = int16_t(weights[reach] + blend_one - given);

  const int width = source.width();
  const int taps = int(weights.size());
  Plane result(width, source.height());
  context.for_bands(source.height(), [&](int top, int bottom) {
    Plane padded(width + 2 * reach + Plane::slack, 1, 0);
    uint8_t* const row = padded.row(0);
    for (int y = top; y < bottom; ++y) {
      if (y >= reach && y + reach < source.height()) {
        context.kernels.blend_rows(source.row(y - reach), source.stride(), weights.data(), taps,
                                   width, row + reach);
      } else {
        std::copy_n(source.row(y), width, row + reach);
      }
      std::fill_n(row, reach, row[reach]);
      std::fill_n(row + reach + width, reach, row[reach + width - 1]);
      context.kernels.blend_rows(row, 1, weights.data(), taps, width, result.row(y));
    }
  });
  return result;
}

Plane cropped(const Plane& source, const Box& box) {
  Plane result(box.width(), box.height());
  for (int y = 0; y < box.height(); ++y) {
    std::memcpy(result.row(y), source.row(box.top + y) + box.left, size_t(box.width()));
  }
  return result;
}

Plane turned(const StageContext& context, const Plane& source, int quarters, bool mirror) {
  const int width = source.width();
  const int height = source.height();
  // Whether the source's rows, and its columns, are taken from the far end.
  const bool rows_back = (quarters & 3) == 1 || (quarters & 3) == 2;
  const bool columns_back = ((quarters & 3) >= 2) != mirror;
  if (quarters % 2 == 0) {
    Plane result(width, height);
    context.for_bands(height, [&](int top, int bottom) {
      for (int y = top; y < bottom; ++y) {
        const uint8_t* row = source.row(rows_back ? height - 1 - y : y);
        if (columns_back) {
          std::reverse_copy(row, row + width, result.row(y));
        } else {
          std::copy(row, row + width, result.row(y));
        }
      }
    });
    return result;
  }
  Plane result(height, width);
  context.for_bands(height, [&](int top, int bottom) {
    context.kernels.transpose(source.row(rows_back ? height - 1 - top : top),
                              rows_back ? -source.stride() : source.stride(), width, bottom - top,
                              result.row(columns_back ? width - 1 : 0) + top,
                              columns_back ? -result.stride() : result.stride());
  });
  return result;
}

}  // namespace recto
