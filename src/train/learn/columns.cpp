#include "train/learn/columns.hpp"

#include <algorithm>

namespace recto::train {
namespace {

// The trace of this many columns stays in the second-level cache.
constexpr int block_columns = 12;

// Calls visit(first column, its sequences, its trace).
template <typename Visit>
void for_each_block(const Shape& shape, const InputImage& image, const ColumnTrace& trace,
                    const Visit& visit) {
  const int cells = cells_in_column(shape);
  for (int first = 0; first < image.steps(); first += block_columns) {
    const Sequences columns{std::min(block_columns, image.steps() - first), cells};
    visit(first, columns, trace.from(ptrdiff_t{first} * cells));
  }
}

// Calls visit(column, its first row in the block, its first filter) for each panel of filters.
template <typename Visit>
void for_each_column(const Shape& shape, const InputImage& image, int first, Sequences columns,
                     const ColumnTrace& block, const Visit& visit) {
  for (int n = 0; n < columns.count; ++n) {
    const int row = n * columns.steps;
    for (int filter = 0; filter < shape.convolution.outputs; filter += panel) {
      visit(PooledColumn{.pixels = image.column((first + n) * window - 1) - 1,
                         .pitch = image.pitch(),
                         .cells = columns.steps,
                         .outputs = block.summary.inputs[row] + filter,
                         .output_stride = block.summary.inputs.stride,
                         .winners = block.winners[row] + filter,
                         .winner_stride = block.winners.stride},
            row, filter);
    }
  }
}

}  // namespace

void columns_forward(const Net& net, const InputImage& image, const ColumnTrace& trace,
                     Rows features) {
  const Shape& shape = net.shape();
  Table table;
  const Rows outputs = table.reshape(block_columns * cells_in_column(shape), shape.summary.size);
  const Rows last = outputs.from(cells_in_column(shape) - 1).every(cells_in_column(shape));

  const auto convolve = [&](const PooledColumn& column, int /*row*/, int filter) {
    net.kernels().convolve(column, &net.weights()[shape.convolution.index(0, filter)]);
  };
  for_each_block(shape, image, trace, [&](int first, Sequences columns, ColumnTrace block) {
    for_each_column(shape, image, first, columns, block, convolve);
    lstm_forward(net, shape.summary, columns, block.summary, outputs);
    for (int n = 0; n < columns.count; ++n) {
      std::copy_n(last[n], shape.summary.size, features[first + n]);
    }
  });
}

void columns_backward(const Net& net, const InputImage& image, const ColumnTrace& trace,
                      Rows errors, float* gradient) {
  const Shape& shape = net.shape();
  const Lstm& summary = shape.summary;
  Table table;
  const Rows cell_errors = table.reshape(block_columns * cells_in_column(shape),
                                         std::max(summary.size, summary.inputs()));
  const Rows last = cell_errors.from(cells_in_column(shape) - 1).every(cells_in_column(shape));

  const auto convolve_back = [&](const PooledColumn& column, int row, int filter) {
    net.kernels().convolve_back(column, cell_errors[row] + filter, cell_errors.stride,
                                gradient + shape.convolution.index(0, filter));
  };
  for_each_block(shape, image, trace, [&](int first, Sequences columns, ColumnTrace block) {
    cell_errors.clear(columns.rows(), summary.size);
    for (int n = 0; n < columns.count; ++n) std::copy_n(errors[first + n], summary.size, last[n]);
    lstm_backward(net, summary, columns, block.summary, cell_errors);
    net.gradient(summary.gates, {0, summary.gates.outputs}, block.summary.inputs,
                 block.summary.gates, columns.rows(), Sum::onto, gradient);
    for_each_column(shape, image, first, columns, block, convolve_back);
  });
}

}  // namespace recto::train
