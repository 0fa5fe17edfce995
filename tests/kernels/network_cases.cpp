#include <algorithm>

#include "kernels/panels.hpp"
#include "kernels/trial.hpp"

namespace recto::test {
namespace {

// A bell curve. With a spread of 36, runs are as long as in the published models.
int8_t bell_weight(Trial& trial, int spread) {
  int sum = 0;
  for (int n = 0; n < 3; ++n) sum += trial.random(-spread, spread);
  return int8_t(std::clamp(sum, -127, 127));
}

Panels random_panels(Trial& trial, InputLayout layout, int count) {
  Panels panels(layout, count, trial.kernels.network.needs_runs);
  const int columns = layout.first + layout.second + 1;
  for (int panel = 0; panel < count; ++panel) {
    const int spread = trial.timed() ? 36 : trial.random(-30, 60);
    std::vector<WeightRow> rows(panel_width - trial.size(0, 0, panel_width - 1));
    for (WeightRow& row : rows) {
      auto* const weights = trial.input<int8_t>(columns, -127, 127);
      if (spread >= 0)
        std::generate_n(weights, columns, [&] { return bell_weight(trial, spread); });
      row = {weights, trial.random(0, 4000) * 1e-5};
    }
    panels.add(rows, trial.random(0, tanh_bits));
  }
  return panels;
}

template <int typical_rows, int typical_inputs, int typical_cells>
void multiply(Trial& trial) {
  const InputLayout layout{trial.size(typical_inputs, 1, 1200), trial.size(typical_cells, 0, 100)};
  const int count = trial.size(4, 1, 10);
  const int rows = trial.size(typical_rows, 1, typical_rows + 3);
  const Panels panels = random_panels(trial, layout, count);
  const ptrdiff_t stride = layout.bytes() + trial.size(0, 0, 5);
  auto* const inputs = trial.input<uint8_t>(rows * stride, activation_zero - activation_one,
                                            activation_zero + activation_one);
  // The worst case for one output, which is the worst for its 16-bit sums too.
  for (int k = 0; k < layout.bytes(); ++k) {
    const bool negative = panels.data()->weights[k / quad * quad_bytes + k % quad] < 0;
    if (rows > 1) inputs[k] = activation_zero + (negative ? -activation_one : activation_one);
  }
  const bool by_panel = trial.timed() || trial.random(0, 1) == 0;
  const Product product{.panels = panels.data(),
                        .panel_count = count,
                        .inputs = {inputs, stride},
                        .rows = rows,
                        .outputs = {trial.output<int16_t>(rows * count * panel_width),
                                    by_panel ? panel_width : count * panel_width},
                        .panel_stride = by_panel ? rows * panel_width : panel_width};
  trial.run(rows * count * panel_width * layout.bytes(),
            [&] { trial.kernels.network.multiply(product); });
}

void update_cells(Trial& trial) {
  const int rows = trial.size(24, 1, 40);
  const int count = rows * panel_width;
  const int padded = count + rows % 2 * panel_width;
  const auto* const gates = trial.input<int16_t>(4 * padded, INT16_MIN, INT16_MAX);
  const int largest = trial.random(0, 1) == 0 ? INT16_MAX : 4 << cell_bits;
  auto* const cells = trial.output<int16_t>(padded);
  std::copy_n(trial.input<int16_t>(padded, -largest - 1, largest), padded, cells);
  const int stride = panel_width + trial.size(0, 0, 40);
  auto* const out = trial.output<uint8_t>(padded / panel_width * stride);
  trial.run(count, [&] {
    trial.kernels.network.update_cells({gates, padded}, rows, cells, {out, stride});
  });
  if (padded > count) {  // What the kernel may overrun.
    std::fill_n(cells + count, panel_width, 0);
    std::fill_n(out + rows * stride, panel_width, 0);
  }
}

void rectify(Trial& trial) {
  const int count = trial.size(48, 1, 20) * widest_vector;
  const int largest = trial.random(0, 1) == 0 ? INT16_MAX : 3 << rectifier_bits;
  const auto* const sums = trial.input<int16_t>(count, -largest - 1, largest);
  auto* const out = trial.output<uint8_t>(count);
  trial.run(count, [&] { trial.kernels.network.rectify(sums, count, out); });
}

void convolve(Trial& trial) {
  const int largest = trial.random(0, 3) == 0 ? INT16_MAX : 2000;
  Filter filter{};
  for (auto& row : filter.taps) {
    for (auto& tap : row) {
      std::copy_n(trial.input<int16_t>(panel_width, -largest, largest), panel_width, tap);
    }
  }
  std::copy_n(trial.input<int16_t>(panel_width, -largest, largest), panel_width, filter.bias);
  const int count = trial.size(64, 0, 20);
  const int stride = 3 * count + 5;
  const auto* const pixels = trial.input<int16_t>(5 * stride, INT16_MIN, INT16_MAX);
  std::vector<Patch> patches(count);
  for (int n = 0; n < count; ++n) patches[n] = {trial.random(0, stride - 5), 20 * n};
  auto* const out = trial.output<uint8_t>(20 * count);
  trial.run(count * 81 * panel_width, [&] {
    trial.kernels.network.convolve(filter, {pixels, stride}, patches.data(), count, out);
  });
}

void normalise(Trial& trial) {
  const int width = trial.size(288, 1, 100);
  const int height = trial.size(36, 1, 5);
  const int stride = width + widest_vector;
  const int black = trial.random(0, 254);
  const Contrast contrast = contrast_between(black, trial.random(black + 1, 255));
  const uint8_t* const pixels = trial.pixels(stride * height);
  auto* const out = trial.output<int16_t>(stride * height);
  trial.run(width * height, [&] {
    trial.kernels.network.normalise({pixels, stride}, width, height, contrast, {out, stride});
  });
  for (int y = 0; y < height; ++y) {  // What the kernel may overrun.
    std::fill_n(out + y * stride + width, -width & (widest_vector - 1), 0);
  }
}

void near_largest(Trial& trial) {
  const int count = trial.size(7, 1, 40) * panel_width;
  const int largest = trial.timed() ? INT16_MAX : trial.random(INT16_MIN, INT16_MAX);
  const auto* const values = trial.input<int16_t>(count, INT16_MIN, largest);
  const int margin = trial.size(2560, 1, 5000);
  auto* const indices = trial.output<uint16_t>(count);
  auto* const found = trial.output<int>(1);
  trial.run(count,
            [&] { *found = trial.kernels.network.near_largest(values, count, margin, indices); });
}

}  // namespace

// The timed products have the shapes of English: its last LSTM, and the one down each column.
std::vector<Case> network_cases() {
  return {{"normalise", "pixels", normalise},
          {"convolve", "products", convolve},
          {"multiply_columns", "products", multiply<96, 16, 48>},
          {"multiply_24_lines", "products", multiply<24, 96, 192>},
          {"multiply_1_line", "products", multiply<1, 96, 192>},
          {"rectify", "sums", rectify},
          {"update_cells", "cells", update_cells},
          {"near_largest", "classes", near_largest}};
}

}  // namespace recto::test
