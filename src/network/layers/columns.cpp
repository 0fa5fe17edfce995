// The convolution with its pooling, fused with the LSTM that runs down each column. Together they
// turn each three columns of pixels into one vector, and skip white background.
#include <algorithm>
#include <numeric>

#include "network/layers/lstm.hpp"
#include "network/packing.hpp"

namespace recto {
namespace {

constexpr int pool = columns_per_step;
constexpr int patch_size = pool + 2;
constexpr int16_t white_pixel = INT16_MAX;
// Training fills what lies outside the strip with noise, whose mean this is.
constexpr int16_t outside_pixel = 0;
// Enough for the rows of a product to fill whole tiles, and few enough for the first-level cache.
constexpr int tile_columns = 96;

class ColumnLayers final : public CpuLayer {
 public:
  ColumnLayers(const Layer& convolution, const Layer& lstm, int height, const Kernels& kernels);

  void run(std::span<const Sequence> lines, const Deadline& deadline,
           const OutputSink& sink) const override;

 private:
  class Tile;

  const Kernels& kernels_;
  int height_;
  std::vector<Filter> filters_;
  Panels lstm_;
  // What a column of pure white gives: the LSTM's input at each pooled row, and its state before
  // each row and after the last. A column is computed only from its first ink on.
  std::vector<std::vector<uint8_t>> blank_inputs_;
  std::vector<LstmState> blank_states_;
};

// Up to tile_columns columns, from any lines, with a border of one pixel around each stretch.
class ColumnLayers::Tile {
 public:
  Tile(const ColumnLayers& layers, int capacity)
      : layers_(layers),
        image_(layers.kernels_.image),
        kernels_(layers.kernels_.network),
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
      columns_.push_back({x, contrast.white, first_ink, first_step + step, &line});
    }
    width_ += steps * pool + 2;
  }

  // Hands on the outputs of the columns, and empties the tile. The columns are sorted by their
  // first ink, so that those which are active at any row come first.
  void finish(const OutputSink& sink) {
    sort_by_first_ink();
    int active = 0;
    for (int row = 0; row <= rows_; ++row) {
      for (; active < int(order_.size()) && order_[active]->first_ink == row; ++active) {
        lstm_.restore(active, layers_.blank_states_[row]);
      }
      if (active > 0 && row < rows_) advance(row, active);
    }
    for (int n = 0; n < active; ++n) {
      sink(*order_[n]->line, order_[n]->step, lstm_.output(n), lstm_.output_size());
    }
    columns_.clear();
    width_ = 0;
  }

  // Runs a white column through the layers without any short cut.
  void record_blank(std::vector<std::vector<uint8_t>>& inputs, std::vector<LstmState>& states) {
    std::fill_n(&pixels_[stride_], stride_ * layers_.height_, white_pixel);
    for (int row = 0; row < rows_; ++row) {
      states.push_back(lstm_.state(0));
      patches_[0] = {int32_t(row * stride_ * pool), 0};
      convolve(1);
      inputs.emplace_back(lstm_.input(0), lstm_.input(0) + lstm_.input_size());
      lstm_.step(1);
    }
    states.push_back(lstm_.state(0));
  }

 private:
  struct Column {
    int x;  // Of its left border in the tile.
    int white;
    int first_ink;
    int step;
    const Sequence* line;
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

ColumnLayers::ColumnLayers(const Layer& convolution, const Layer& lstm, int height,
                           const Kernels& kernels)
    : kernels_(kernels),
      height_(height),
      filters_(pack_filters(convolution.matrices[0])),
      lstm_(pack_panels(lstm, Inputs::centred, kernels.network.needs_runs)) {
  Tile(*this, 1).record_blank(blank_inputs_, blank_states_);
}

void ColumnLayers::run(std::span<const Sequence> lines, const Deadline& deadline,
                       const OutputSink& sink) const {
  Tile tile(*this, tile_columns);
  for (const Sequence& line : lines) {
    for (int step = 0; step < line.steps;) {
      const int count = std::min(line.steps - step, tile.room());
      tile.add(line, step, count);
      step += count;
      if (tile.room() == 0) {
        tile.finish(sink);
        deadline.check();
      }
    }
  }
  tile.finish(sink);
}

}  // namespace

std::unique_ptr<CpuLayer> make_column_layers(const Layer& convolution, const Layer& lstm,
                                             int height, const Kernels& kernels) {
  return std::make_unique<ColumnLayers>(convolution, lstm, height, kernels);
}

}  // namespace recto
