#include "kernels/trial.hpp"

namespace recto::test {
namespace {

constexpr int slack = 64;
constexpr int page_width = 2560;

// Rows of pixels, bottom up in some trials.
Rows<const uint8_t> rows_of(Trial& trial, int width, int height) {
  const ptrdiff_t stride = width + trial.size(0, 0, 9);
  const uint8_t* const pixels = trial.pixels(stride * (height - 1) + width + slack);
  if (trial.size(0, 0, 2) > 0) return {pixels + stride * (height - 1), -stride};
  return {pixels, stride};
}

void cell_extremes(Trial& trial) {
  const int cells = trial.size(page_width / cell_size, 0, 40);
  const int rows = trial.timed() ? cell_size : trial.random(1, cell_size);
  const auto in = rows_of(trial, cells * cell_size, rows);
  auto* const darkest = trial.output<uint8_t>(cells);
  auto* const lightest = trial.output<uint8_t>(cells);
  trial.run(cells * cell_size * rows, [&] {
    trial.kernels.image.cell_extremes(in.first, in.stride, rows, cells, darkest, lightest);
  });
}

template <ExtremeOfRowsFn* ImageKernels::*kernel>
void extreme_of_rows(Trial& trial) {
  const int width = trial.size(page_width, 0, 150);
  const int rows = trial.size(5, 1, 12);
  const auto in = rows_of(trial, width, rows);
  auto* const out = trial.output<uint8_t>(width);
  trial.run(width * rows,
            [&] { (trial.kernels.image.*kernel)(in.first, in.stride, rows, width, out); });
}

void threshold_row(Trial& trial) {
  const int words = trial.size(page_width / 64, 0, 9);
  const uint8_t* const pixels = trial.pixels(words * 64 + slack);
  const uint8_t* const thresholds = trial.pixels(words * 64 / cell_size);
  auto* const bits = trial.output<uint64_t>(words);
  trial.run(words * 64,
            [&] { trial.kernels.image.threshold_row(pixels, thresholds, words, bits); });
}

void brighten_row(Trial& trial) {
  const int cells = trial.size(page_width / cell_size, 0, 40);
  const uint8_t* const pixels = trial.pixels(cells * cell_size + slack);
  const auto* const gains = trial.input<uint16_t>(cells, 0, trial.size(512, 256, 8191));
  auto* const out = trial.output<uint8_t>(cells * cell_size);
  trial.run(cells * cell_size,
            [&] { trial.kernels.image.brighten_row(pixels, gains, cells, out); });
}

void blend_rows(Trial& trial) {
  const int width = trial.size(page_width, 0, 150);
  const int rows = trial.size(6, 1, 20);
  const auto in = rows_of(trial, width, rows);
  const int largest = trial.random(0, 3) == 0 ? INT16_MAX : (2 * blend_one - 1) / rows;
  const auto* const weights = trial.input<int16_t>(rows, -largest / 4, largest);
  auto* const out = trial.output<uint8_t>(width);
  trial.run(width * rows, [&] {
    trial.kernels.image.blend_rows(in.first, in.stride, weights, rows, width, out);
  });
}

void transpose(Trial& trial) {
  const int width = trial.size(1500, 1, 150);
  const int height = trial.size(36, 1, 200);
  const auto in = rows_of(trial, width, height);
  ptrdiff_t stride = height + trial.size(28, 0, 9);
  auto* out = trial.output<uint8_t>(stride * width);
  if (trial.size(0, 0, 2) > 0) {
    out += stride * (width - 1);
    stride = -stride;
  }
  trial.run(width * height, [&] {
    trial.kernels.image.transpose(in.first, in.stride, width, height, out, stride);
  });
}

void sample_line(Trial& trial) {
  constexpr int side = 200;
  constexpr int one = 1 << 16;
  const int count = trial.size(64, 0, 40);
  const auto in = rows_of(trial, side, side);
  const auto step = [&](int usual) {
    return trial.timed() ? usual : trial.random(-2 * one, 2 * one);
  };
  const SampleLine line{trial.random(0, one), trial.random(0, one), step(one * 9 / 10),
                        step(one / 10)};
  auto* const out = trial.output<uint8_t>(count);
  trial.run(count, [&] {
    trial.kernels.image.sample_line(in.first + side / 2 * (in.stride + 1), in.stride, line, count,
                                    out);
  });
}

void split_colour(Trial& trial) {
  const int width = trial.size(page_width, 0, 200);
  const int channels = trial.timed() ? 3 : trial.random(3, 4);
  const bool blue_first = trial.random(0, 1) == 1;
  const uint8_t* const pixels = trial.pixels(width * channels);
  auto* const luma = trial.output<uint8_t>(width);
  auto* const blue = trial.output<uint8_t>((width + 1) / 2);
  auto* const red = trial.output<uint8_t>((width + 1) / 2);
  trial.run(width, [&] {
    trial.kernels.colour.split_colour(pixels, width, channels, blue_first, luma, blue, red);
  });
}

}  // namespace

std::vector<Case> image_cases() {
  return {{"split_colour", "pixels", split_colour},
          {"cell_extremes", "pixels", cell_extremes},
          {"darkest_of_rows", "pixels", extreme_of_rows<&ImageKernels::darkest_of_rows>},
          {"lightest_of_rows", "pixels", extreme_of_rows<&ImageKernels::lightest_of_rows>},
          {"threshold_row", "pixels", threshold_row},
          {"brighten_row", "pixels", brighten_row},
          {"blend_rows", "pixels", blend_rows},
          {"transpose", "pixels", transpose},
          {"sample_line", "pixels", sample_line}};
}

}  // namespace recto::test
