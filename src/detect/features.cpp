#include "detect/features.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <vector>

// The loops of fixed length here are written for the compiler to vectorise. Clang fails to if it
// has unrolled them first.
namespace recto {
namespace {

constexpr int luma_samples = map_cell * map_cell;
constexpr int chroma_samples = luma_samples / 4;
constexpr int blue_at = luma_samples;
constexpr int red_at = blue_at + chroma_samples;
constexpr int samples = luma_samples + 2 * chroma_samples;
constexpr int reach = 2;  // Of the surroundings, in cells.
constexpr int surrounding_cells = (2 * reach + 1) * (2 * reach + 1);
constexpr int level_one = 8;  // Means and contrasts are in these parts of a grey level.

// Copies the samples of one row of cells, `side` x `side` for each. The plane's edge is repeated.
template <int side>
void gather(const Plane& plane, int row, int cells, uint8_t* out) {
  const int whole = plane.width() / side;
  for (int dy = 0; dy < side; ++dy, out += side) {
    const uint8_t* const pixels = plane.row(std::min(row * side + dy, plane.height() - 1));
    for (ptrdiff_t x = 0; x < whole; ++x) {
      std::memcpy(out + x * feature_count, pixels + x * side, side);
    }
    for (int x = whole * side; x < cells * side; ++x) {
      out[x / side * feature_count + x % side] = pixels[std::min(x, plane.width() - 1)];
    }
  }
}

template <int count>
int distance(const uint8_t* values, int from) {
  const auto level = uint8_t(from);
  int sum = 0;
#pragma GCC unroll 1
  for (int n = 0; n < count; ++n) sum += std::abs(values[n] - level);
  return sum;
}

// For each cell, a sum that is scaled to 16 samples, and so is under 2^13.
class CellSums {
 public:
  explicit CellSums(Point size)
      : size_(size), stride_(divide_up(size.x, run) * run), sums_(size_t(stride_) * size.y) {}

  [[nodiscard]] uint16_t* row(int y) { return &sums_[size_t(y) * stride_]; }

  // The mean sample around each cell of a row, in level_one. The edge is repeated.
  void means_around(int y, std::vector<uint16_t>& means) const {
    means.resize(size_t(stride_) + run);
    for (int x = 0; x < stride_; x += run) {
      std::array<uint16_t, run> column{};
      for (int dy = -reach; dy <= reach; ++dy) {
        const uint16_t* from = &sums_[size_t(std::clamp(y + dy, 0, size_.y - 1)) * stride_ + x];
        for (int n = 0; n < run; ++n) column[n] = uint16_t(column[n] + from[n]);
      }
      std::memcpy(&means[x + reach], column.data(), sizeof column);
    }
    std::fill_n(means.begin(), reach, means[reach]);
    std::fill_n(&means[reach + size_.x], reach, means[reach + size_.x - 1]);
    for (int x = 0; x < stride_; x += run) {
      constexpr unsigned divisor = surrounding_cells * luma_samples / level_one;
      const uint16_t* const from = &means[x];
      std::array<uint16_t, run> out{};
      for (int n = 0; n < run; ++n) {
        const unsigned sum = from[n] + from[n + 1] + from[n + 2] + from[n + 3] + from[n + 4];
        out[n] = uint16_t((sum + divisor / 2) / divisor);
      }
      std::memcpy(&means[x], out.data(), sizeof out);
    }
  }

 private:
  static constexpr int run = 8;

  Point size_;
  int stride_;
  std::vector<uint16_t> sums_;
};

struct MeansOfRow {
  void find(const std::array<CellSums, 3>& sums, int y) {
    sums[0].means_around(y, luma);
    sums[1].means_around(y, blue);
    sums[2].means_around(y, red);
  }

  std::vector<uint16_t> luma;
  std::vector<uint16_t> blue;
  std::vector<uint16_t> red;
};

constexpr int whole_level(int mean) { return (mean + level_one / 2) / level_one; }

// A sample becomes (sample - mean) x 14 / (contrast + 3), in grey levels.
void normalise(uint8_t* cell, int luma, int blue, int red, int contrast) {
  constexpr int fine = 128;  // The most parts of a level for a difference to fit 16 bits.
  constexpr int gain_numerator = 2 * 14 * level_one * (65536 / fine);
  const auto gain = int16_t(gain_numerator / (contrast + 3 * level_one));
  std::array<int16_t, feature_count> means{};
  std::fill_n(&means[0], luma_samples, luma * (fine / level_one));
  std::fill_n(&means[blue_at], chroma_samples, blue * (fine / level_one));
  std::fill_n(&means[red_at], chroma_samples, red * (fine / level_one));
#pragma GCC unroll 1
  for (int n = 0; n < feature_count; ++n) {
    const auto difference = int16_t(cell[n] * fine - means[n]);
    const auto doubled = int16_t(difference * gain >> 16);
    const auto value = int16_t(int16_t(doubled + 2 * activation_zero + 1) >> 1);
    const int16_t above = value < 1 ? int16_t{1} : value;
    cell[n] = uint8_t(above > 127 ? int16_t{127} : above);
  }

  constexpr int lowest = activation_zero / 2;
  uint8_t* rest = cell + samples;
  for (const int mean : {luma, blue, red}) *rest++ = uint8_t(lowest + whole_level(mean / 4));
  *rest++ = uint8_t(lowest + 64 * contrast / (contrast + 10 * level_one));
  std::fill(rest, cell + feature_count, activation_zero);
}

}  // namespace

CellGrid features_of(const DetectorContext& context, const Raster& picture) {
  const Point size{divide_up(picture.luma.width(), map_cell),
                   divide_up(picture.luma.height(), map_cell)};
  CellGrid cells(size, feature_count);

  std::array sums{CellSums(size), CellSums(size), CellSums(size)};
  context.for_bands(size, [&](int top, int bottom) {
    for (int y = top; y < bottom; ++y) {
      uint8_t* cell = cells.at(0, y);
      std::fill_n(cell, size.x * feature_count, 128);
      if (!picture.blue.empty()) {
        gather<map_cell / 2>(picture.blue, y, size.x, cell + blue_at);
        gather<map_cell / 2>(picture.red, y, size.x, cell + red_at);
      }
      gather<map_cell>(picture.luma, y, size.x, cell);
      for (int x = 0; x < size.x; ++x, cell += feature_count) {
        sums[0].row(y)[x] = uint16_t(distance<luma_samples>(cell, 0));
        sums[1].row(y)[x] = uint16_t(4 * distance<chroma_samples>(cell + blue_at, 0));
        sums[2].row(y)[x] = uint16_t(4 * distance<chroma_samples>(cell + red_at, 0));
      }
    }
  });

  CellSums deviations(size);
  context.for_bands(size, [&](int top, int bottom) {
    MeansOfRow means;
    for (int y = top; y < bottom; ++y) {
      means.find(sums, y);
      const uint8_t* cell = cells.at(0, y);
      for (int x = 0; x < size.x; ++x, cell += feature_count) {
        deviations.row(y)[x] =
            uint16_t(distance<luma_samples>(cell, whole_level(means.luma[x])) +
                     distance<chroma_samples>(cell + blue_at, whole_level(means.blue[x])) +
                     distance<chroma_samples>(cell + red_at, whole_level(means.red[x])));
      }
    }
  });

  context.for_bands(size, [&](int top, int bottom) {
    MeansOfRow means;
    std::vector<uint16_t> contrasts;
    for (int y = top; y < bottom; ++y) {
      means.find(sums, y);
      deviations.means_around(y, contrasts);
      for (int x = 0; x < size.x; ++x) {
        normalise(cells.at(x, y), means.luma[x], means.blue[x], means.red[x], contrasts[x]);
      }
    }
  });
  return cells;
}

}  // namespace recto
