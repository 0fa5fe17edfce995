// The convolution with its pooling, fused with the LSTM that runs down each column.
#include <algorithm>

#include "train/learn/layers/lstm.hpp"

namespace recto::train {
namespace {

// The activations of this many columns stay in the second-level cache.
constexpr int block_columns = 12;

class ColumnLayers final : public TrainingLayer {
 public:
  ColumnLayers(const Parameters& parameters, const PackedMatrix& filters, const PackedMatrix& gates,
               int height)
      : parameters_(parameters),
        filters_(filters),
        gates_(gates),
        cells_(height / window),
        lstm_(parameters, gates, false) {}

  Rows resize(Sequences batch) override {
    lstm_.resize(batch.rows() * cells_);
    winners_.reshape(batch.rows() * cells_, filters_.outputs);
    line_gradients_.resize(batch.count, gates_.end());
    return {};
  }

  void forward(const LineGroup& lines, Rows outputs) const override {
    RowBuffer buffer;
    const Rows of_cells = buffer.reshape(block_columns * cells_, lstm_.size());
    const Rows last = of_cells.from(cells_ - 1).every(cells_);
    for (int line = 0; line < lines.count; ++line) {
      for (int step = 0; step < lines.steps; step += block_columns) {
        const Block block = block_at(lines, line, step);
        for_each_column(block, [&](const PooledColumn& column, int /*row*/, int filter) {
          parameters_.kernels().convolve(column, &parameters_.values()[filters_.index(0, filter)]);
        });
        lstm_.forward(block.columns, block.first_row, of_cells);
        for (int n = 0; n < block.columns.count; ++n) {
          std::copy_n(last[n], lstm_.size(), outputs[line * lines.steps + step + n]);
        }
      }
    }
  }

  // A thread that is done with its own lines helps here.
  void backward(const LineGroup& lines, Rows errors, ThreadPool& pool) const override {
    pool.for_each(lines.count, [&](size_t line) {
      backward_line(lines, int(line), errors.from(int(line) * lines.steps));
    });
  }

  void gradient(const Slice& slice, float* gradient) const override {
    line_gradients_.sum(slice, gradient);
  }

 private:
  // Neighbouring columns of one line. The buffers have a row for each of their pooled cells.
  struct Block {
    const InputImage& image;
    int first_step;
    Sequences columns;
    ptrdiff_t first_row;
  };

  [[nodiscard]] Block block_at(const LineGroup& lines, int line, int step) const {
    return {lines.samples[line].image,
            step,
            {std::min(block_columns, lines.steps - step), cells_},
            ptrdiff_t{lines.first_row() + line * lines.steps + step} * cells_};
  }

  // Calls visit(column, its first row in the block, its first filter) for each panel of filters.
  template <typename Visit>
  void for_each_column(const Block& block, const Visit& visit) const {
    const Rows outputs = lstm_.inputs(block.first_row);
    const Rows winners = winners_.rows().from(block.first_row);
    for (int n = 0; n < block.columns.count; ++n) {
      const int row = n * cells_;
      for (int filter = 0; filter < filters_.outputs; filter += panel) {
        visit(PooledColumn{.pixels = block.image.column((block.first_step + n) * window - 1) - 1,
                           .pitch = block.image.pitch(),
                           .cells = cells_,
                           .outputs = outputs[row] + filter,
                           .output_stride = outputs.stride,
                           .winners = winners[row] + filter,
                           .winner_stride = winners.stride},
              row, filter);
      }
    }
  }

  void backward_line(const LineGroup& lines, int line, Rows errors) const {
    RowBuffer buffer;
    const Rows of_cells =
        buffer.reshape(block_columns * cells_, std::max(lstm_.size(), lstm_.input_size()));
    const Rows last = of_cells.from(cells_ - 1).every(cells_);
    float* const gradient = line_gradients_.cleared(lines.first + line);
    for (int step = 0; step < lines.steps; step += block_columns) {
      const Block block = block_at(lines, line, step);
      of_cells.clear(block.columns.rows(), lstm_.size());
      for (int n = 0; n < block.columns.count; ++n)
        std::copy_n(errors[step + n], lstm_.size(), last[n]);
      lstm_.backward(block.columns, block.first_row, of_cells);
      lstm_.gradient({0, gates_.outputs}, block.first_row, block.columns.rows(), Sum::accumulate,
                     gradient);
      for_each_column(block, [&](const PooledColumn& column, int row, int filter) {
        parameters_.kernels().convolve_back(column, of_cells[row] + filter, of_cells.stride,
                                            gradient + filters_.index(0, filter));
      });
    }
  }

  const Parameters& parameters_;
  const PackedMatrix& filters_;
  const PackedMatrix& gates_;
  int cells_;  // In a pooled column.
  Lstm lstm_;
  RowBuffer winners_;
  LineGradients line_gradients_;
};

}  // namespace

std::unique_ptr<TrainingLayer> make_column_layers(const Parameters& parameters,
                                                  const PackedMatrix& filters,
                                                  const PackedMatrix& gates, int height) {
  return std::make_unique<ColumnLayers>(parameters, filters, gates, height);
}

}  // namespace recto::train
