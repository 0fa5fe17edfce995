#include "detect/cell_network.hpp"

#include <algorithm>
#include <cstring>

#include "base/byte_reader.hpp"
#include "detect/features.hpp"
#include "kernels/offload.hpp"

namespace recto {
namespace {

// Copies `channels` of each of `cells`. They come in whole panels, so each move has a fixed size.
void copy_channels(Rows<const uint8_t> from, int cells, int channels, Rows<uint8_t> to) {
  for (int n = 0; n < channels; n += panel_width) {
    for (int x = 0; x < cells; ++x) {
      std::memcpy(to.first + x * to.stride + n, from.first + x * from.stride + n, panel_width);
    }
  }
}

// Computes a layer one stretch of a row at a time, short enough to stay in the cache.
class Convolver {
 public:
  static constexpr int stretch = 96;

  // `skip` has no channels if the layer has none.
  Convolver(const NetworkKernels& kernels, const GridLayer& layer, const CellGrid& before,
            const CellGrid& skip, Point size)
      : kernels_(kernels),
        layer_(layer),
        before_(before),
        skip_(skip),
        size_(size),
        channels_(before.channels() + skip.channels()),
        columns_(size_t(stretch * layer.stride + layer.side) * layer.side * channels_),
        sums_(size_t(stretch) * layer.outputs() + widest_vector),
        rectified_(sums_.size()) {}

  // The windows from `left` to `right` of row `y`.
  void run(int left, int right, int y, CellGrid& out) {
    const int count = right - left;
    kernels_.multiply({.panels = layer_.panels.data(),
                       .panel_count = layer_.panels.size(),
                       .inputs = windows(left, count, y),
                       .rows = count,
                       .outputs = {sums_.data(), layer_.outputs()},
                       .panel_stride = panel_width});
    // Not straight into `out`: the kernel may overrun into a row that another thread has written.
    kernels_.rectify(sums_.data(), count * layer_.outputs(), rectified_.data());
    if (!layer_.spread) {
      std::copy_n(rectified_.data(), count * layer_.outputs(), out.at(left, y));
      return;
    }
    const int pair = layer_.outputs() / 2;
    for (int dy = 0; dy < 2; ++dy) {
      copy_channels({&rectified_[size_t(dy) * pair], layer_.outputs()}, count, pair,
                    {out.at(2 * left, 2 * y + dy), pair});
    }
  }

 private:
  // Interleaves the rows, so that each window lies in one piece and overlaps the next.
  Rows<const uint8_t> windows(int left, int count, int y) {
    const int side = layer_.side;
    const ptrdiff_t column = ptrdiff_t{side} * channels_;
    if (side == 1 && layer_.skip == 0) {
      return {before_.at(left * layer_.stride, y * layer_.stride), column * layer_.stride};
    }
    const int first = left * layer_.stride - side / 2;
    const int end = first + (count - 1) * layer_.stride + side;
    const int top = y * layer_.stride - side / 2;
    if (first < 0 || end > size_.x || top < 0 || top + side > size_.y) {
      std::fill_n(columns_.begin(), (end - first) * column, layer_.padding);
    }
    const int from = std::max(first, 0);
    for (int row = std::max(top, 0); row < std::min(top + side, size_.y); ++row) {
      uint8_t* const place = &columns_[(from - first) * column + ptrdiff_t{row - top} * channels_];
      const auto copy = [&](const CellGrid& grid, uint8_t* to) {
        copy_channels({grid.at(from, row), grid.channels()}, std::min(end, size_.x) - from,
                      grid.channels(), {to, column});
      };
      copy(before_, place);
      if (layer_.skip != 0) copy(skip_, place + before_.channels());
    }
    return {columns_.data(), column * layer_.stride};
  }

  const NetworkKernels& kernels_;
  const GridLayer& layer_;
  const CellGrid& before_;
  const CellGrid& skip_;
  Point size_;
  int channels_;
  std::vector<uint8_t> columns_;
  std::vector<int16_t> sums_;
  std::vector<uint8_t> rectified_;
};

CellGrid convolved(const DetectorContext& context, const GridLayer& layer, const CellGrid& before,
                   const CellGrid& skip) {
  const Point size = layer.skip != 0 ? skip.size() : before.size();
  const Point windows = layer.windows(size);
  CellGrid out(layer.output_size(size), layer.channels());
  context.for_bands(windows, [&](int top, int bottom) {
    Convolver convolver(context.kernels.network, layer, before, skip, size);
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < windows.x; x += Convolver::stretch) {
        convolver.run(x, std::min(x + Convolver::stretch, windows.x), y, out);
      }
    }
  });
  return out;
}

}  // namespace

std::vector<GridLayer> read_layers(std::span<const uint8_t> file, const NetworkKernels& kernels) {
  constexpr std::string_view signature = "RectoDetector 1\n";
  ByteReader reader(file, Status::bad_model, "the detector's model");
  if (as_text(reader.take(signature.size())) != signature) {
    throw Error(Status::bad_model, "the detector's model is not of version 1",
                "make it again with models/detector/export.py");
  }
  std::vector<GridLayer> layers;
  while (!reader.rest().empty()) {
    const int side = reader.u8();
    const int stride = reader.u8();
    const int skip = reader.u8();
    const bool spread = reader.u8() != 0;
    const int panel_count = reader.u8();
    const bool first = layers.empty();
    const int channels = (first ? feature_count : layers.back().channels()) +
                         (skip != 0 ? layers.at(skip - 1).channels() : 0);
    const int inputs = side * side * channels;
    Panels panels({.first = inputs, .first_is_rectified = !first}, panel_count, kernels.needs_runs);
    for (int panel = 0; panel < panel_count; ++panel) {
      WeightRow rows[panel_width];
      for (WeightRow& row : rows) {
        row.scale = reader.f32();
        row.extra_bias = reader.i32();
        row.weights = reinterpret_cast<const int8_t*>(reader.take(inputs + 1).data());
      }
      panels.add(rows, rectifier_bits);
    }
    const auto padding = uint8_t(first ? activation_zero : rectified_zero);
    layers.push_back({side, stride, skip, spread, padding, std::move(panels)});
  }
  return layers;
}

CellGrid run_layers(const DetectorContext& context, std::span<const GridLayer> layers,
                    CellGrid input) {
  CellGrid output;
  const auto on_device = [&](const ImagePasses& passes) {
    output = passes.run_layers(layers, input);
  };
  const int64_t cells = int64_t{input.size().x} * input.size().y;
  if (offloaded(context.offload, DeviceStage::detector, cells, on_device)) return output;

  std::vector<CellGrid> skips(layers.size() + 1);
  CellGrid before = std::move(input);
  for (size_t n = 0; n < layers.size(); ++n) {
    const CellGrid skip = std::move(skips[layers[n].skip]);
    CellGrid after = convolved(context, layers[n], before, skip);
    if (n > 0 && std::ranges::count(layers, int(n), &GridLayer::skip) > 0) {
      skips[n] = std::move(before);
    }
    before = std::move(after);
  }
  return before;
}

}  // namespace recto
