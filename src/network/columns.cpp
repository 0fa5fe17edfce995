#include "network/columns.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "network/scores.hpp"

namespace recto {
namespace {

constexpr int pool = columns_per_step;
constexpr int patch_size = pool + 2;
constexpr int16_t white_pixel = INT16_MAX;
// Training fills what lies outside the strip with noise, whose mean this is.
constexpr int16_t outside_pixel = 0;
// Enough for the rows of a product to fill whole tiles, and few enough for the first-level cache.
constexpr int tile_columns = 96;

int16_t to_q12(int weight, double scale) {
  constexpr int spare_bits = 16;
  const auto unit = int64_t(std::min(scale, 8.0) * (1 << (12 + spare_bits)));
  const int64_t rounded = (weight * unit + (1 << (spare_bits - 1))) >> spare_bits;
  return int16_t(std::clamp<int64_t>(rounded, -INT16_MAX, INT16_MAX));
}

}  // namespace

int steps_of(const Strip& strip, int height) {
  const int steps = strip.pixels.width() / columns_per_step;
  if (steps == 0 || strip.pixels.height() == height) return steps;
  throw Error(Status::internal, "a line was not scaled to the model's height of " +
                                    std::to_string(height) + " pixels");
}

std::vector<Filter> pack_filters(const Matrix& matrix) {
  std::vector<Filter> filters(padded_to_panels(matrix.outputs) / panel_width);
  for (int channel = 0; channel < matrix.outputs; ++channel) {
    Filter& filter = filters[channel / panel_width];
    const auto row = matrix.values.subspan(size_t(channel) * (matrix.inputs + 1));
    const double scale = matrix.scales[channel];
    for (int tap = 0; tap < 9; ++tap) {  // The model lists them column by column.
      filter.taps[tap % 3][tap / 3][channel % panel_width] = to_q12(row[tap], scale);
    }
    filter.bias[channel % panel_width] = to_q12(row[9], scale);
  }
  return filters;
}

// Up to tile_columns columns, from any lines, with a border of one pixel around each stretch.
class ColumnLayers::Tile {
 public:
  Tile(const ColumnLayers& layers, int capacity, const Kernels& kernels)
      : layers_(layers),
        image_(kernels.image),
        kernels_(kernels.network),
        capacity_(capacity),
        rows_(layers.height_ / pool),
        stride_(ptrdiff_t{capacity} * patch_size + widest_vector),
        pixels_(stride_ * (layers.height_ + 2), outside_pixel),
        of_columns_(stride_ * rows_ + Plane::slack),
        darkest_(stride_ * rows_),
        patches_(capacity),
        lstm_(layers.lstm_, capacity, kernels_) {
    columns_.reserve(capacity);
    order_.reserve(capacity);
  }

  [[nodiscard]] int room() const { return capacity_ - int(columns_.size()); }

  void add(const Sequence& line, int first_step, int steps) {
    const Strip& strip = *line.strip;
    const Contrast contrast = contrast_between(strip.black, strip.white);
    copy_pixels(strip.pixels, contrast, first_step * pool - 1, steps * pool + 2);
    find_darkest(strip.pixels, first_step * pool - 1, steps * pool + 2);
    for (int step = 0; step < steps; ++step) {
      const int x = width_ + step * pool;
      int first_ink = rows_;
      for (int row = rows_ - 1; row >= 0; --row) {
        first_ink = darkest_[row * stride_ + x] < contrast.white ? row : first_ink;
      }
      uint8_t* const out = line.features.first + (first_step + step) * line.features.stride;
      columns_.push_back({x, contrast.white, first_ink, out});
    }
    width_ += steps * pool + 2;
  }

  // Writes the features of the columns, and empties the tile. In order of first ink, the columns
  // under way at any row are the first so many.
  void finish() {
    sort_by_first_ink();
    int active = 0;
    for (int row = 0; row <= rows_; ++row) {
      for (; active < int(order_.size()) && order_[active]->first_ink == row; ++active) {
        lstm_.restore(active, layers_.blank_states_[row]);
      }
      if (active > 0 && row < rows_) advance(row, active);
    }
    for (int n = 0; n < active; ++n) {
      copy_activations(lstm_.output(n), lstm_.output_size(), order_[n]->out);
    }
    columns_.clear();
    width_ = 0;
  }

  // Runs a white column through the layers the long way.
  void record_blank(std::vector<std::vector<uint8_t>>& inputs, std::vector<LstmMemory>& states) {
    std::fill_n(&pixels_[stride_], stride_ * layers_.height_, white_pixel);
    for (int row = 0; row < rows_; ++row) {
      states.push_back(lstm_.memory(0));
      patches_[0] = {int32_t(row * stride_ * pool), 0};
      convolve(1);
      inputs.emplace_back(lstm_.input(0), lstm_.input(0) + lstm_.input_size());
      lstm_.step(1);
    }
    states.push_back(lstm_.memory(0));
  }

 private:
  struct Column {
    int x;  // Of its left border in the tile.
    int white;
    int first_ink;
    uint8_t* out;
  };

  // `left` may be -1, and the last column may be the one past the strip.
  void copy_pixels(const Plane& pixels, const Contrast& contrast, int left, int width) {
    const int begin = std::max(left, 0);
    const int end = std::min(left + width, pixels.width());
    int16_t* const top = &pixels_[stride_ + width_];
    kernels_.normalise({pixels.row(0) + begin, pixels.stride()}, end - begin, layers_.height_,
                       contrast, {top + begin - left, stride_});
    for (int y = 0; y < layers_.height_; ++y) {
      if (begin > left) top[y * stride_] = outside_pixel;
      if (end < left + width) top[y * stride_ + width - 1] = outside_pixel;
    }
  }

  // The darkest pixel of the patch that starts at each of `width` columns, in each pooled row.
  void find_darkest(const Plane& pixels, int left, int width) {
    const int begin = std::max(left, 0);
    const int end = std::min(left + width, pixels.width());
    for (int row = 0; row < rows_; ++row) {
      const int top = std::max(row * pool - 1, 0);
      const int bottom = std::min(row * pool - 1 + patch_size, layers_.height_);
      uint8_t* const out = &of_columns_[row * stride_];
      out[0] = out[width - 1] = 0;  // What lies outside counts as ink.
      image_.darkest_of_rows(pixels.row(top) + begin, pixels.stride(), bottom - top, end - begin,
                             out + begin - left);
    }
    for (int row = 0; row < rows_; ++row) {
      image_.darkest_of_rows(&of_columns_[row * stride_], 1, patch_size, width - patch_size + 1,
                             &darkest_[row * stride_ + width_]);
    }
  }

  void sort_by_first_ink() {
    starts_.assign(rows_ + 2, 0);
    for (const Column& column : columns_) ++starts_[column.first_ink + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    order_.resize(columns_.size());
    for (const Column& column : columns_) order_[starts_[column.first_ink]++] = &column;
  }

  void advance(int row, int active) {
    const uint8_t* const blank = layers_.blank_inputs_[row].data();
    const int size = lstm_.input_size();
    const int pitch = size + lstm_.output_size();
    const auto top = int32_t(row * stride_ * pool);
    uint8_t* const inputs = lstm_.input(0);
    const uint8_t* const darkest = &darkest_[row * stride_];
    int count = 0;
    for (int n = 0; n < active; ++n) {  // Without a branch, which could not be predicted.
      const Column& column = *order_[n];
      patches_[count] = {top + column.x, n * pitch};
      count += darkest[column.x] < column.white ? 1 : 0;
      copy_activations(blank, size, inputs + ptrdiff_t{n} * pitch);
    }
    convolve(count);
    lstm_.step(active);
  }

  void convolve(int patch_count) {
    uint8_t* out = lstm_.input(0);
    for (const Filter& filter : layers_.filters_) {
      kernels_.convolve(filter, {pixels_.data(), stride_}, patches_.data(), patch_count, out);
      out += panel_width;
    }
  }

  const ColumnLayers& layers_;
  const ImageKernels& image_;
  const NetworkKernels& kernels_;
  int capacity_;
  int rows_;  // Pooled.
  ptrdiff_t stride_;
  int width_ = 0;  // In use.
  std::vector<int16_t> pixels_;
  std::vector<uint8_t> of_columns_;
  std::vector<uint8_t> darkest_;
  std::vector<Column> columns_;
  std::vector<int> starts_;
  std::vector<const Column*> order_;
  std::vector<Patch> patches_;
  LstmBatch lstm_;
};

ColumnLayers::ColumnLayers(const Weights& weights, const Kernels& kernels)
    : height_(weights.height),
      filters_(pack_filters(weights.convolution)),
      lstm_(pack_lstm(weights.summary, kernels.network)) {
  Tile(*this, 1, kernels).record_blank(blank_inputs_, blank_states_);
}

void ColumnLayers::summarise(std::span<const Sequence> lines, const Kernels& kernels,
                             const Deadline& deadline) const {
  Tile tile(*this, tile_columns, kernels);
  for (const Sequence& line : lines) {
    for (int step = 0; step < line.steps;) {
      const int count = std::min(line.steps - step, tile.room());
      tile.add(line, step, count);
      step += count;
      if (tile.room() == 0) {
        tile.finish();
        deadline.check();
      }
    }
  }
  tile.finish();
}

}  // namespace recto
