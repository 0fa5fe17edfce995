#include <utility>

#include "base/memory.hpp"
#include "image/format.hpp"
#include "image/image.hpp"
#include "image/lanes.hpp"
#include "output/encode.hpp"

namespace recto {
namespace {

// Keeps rows as bits, grey or RGB, each after a byte for its PNG filter.
class Collector final : public RowSink {
 public:
  explicit Collector(const Limits& limits) : RowSink(limits, {}) {}

  CompressedPage compress() {
    const Point size = header().size;
    if (kept_ == PixelFormat::bits_1_black) {
      FaxTiff fax;
      fax.add({row(0), size, stride_, kept_, {}});
      const InputFile file = FileBytes::borrow(fax.file());
      return stored_tiff(file, find_tiff_pages(file).places.at(0), limits()).value();
    }
    if (kept_ == PixelFormat::rgb && !coloured_) reduce_to_grey();
    for (int y = size.y - 1; y >= 0; --y) filter(y);
    constexpr int level = 2;  // Higher ones gain a few percent and take twice as long.
    return {.size = size,
            .layout = plain_layout(bits_per_pixel(kept_) / 8),
            .data = FileBytes::own(deflated({rows_.get(), size_t(stride_) * size.y}, level))};
  }

 private:
  uint8_t* row(int y) { return rows_.get() + y * stride_ + 1; }

  void on_start() override {
    const int bits = bits_per_pixel(format());
    kept_ = bits == 1   ? PixelFormat::bits_1_black
            : bits == 8 ? PixelFormat::grey
                        : PixelFormat::rgb;
    stride_ = 1 + ptrdiff_t(row_bytes(kept_, header().size.x));
    check_page_memory(limits(), 2 * int64_t{stride_} * header().size.y);
    rows_ = allocate_bytes(int64_t{stride_} * header().size.y);
  }

  void on_row(int y, const uint8_t* from) override {
    uint8_t* to = row(y);
    uint8_t* const end = to + stride_ - 1;
    if (kept_ != PixelFormat::rgb) {
      const uint8_t flip = format() == PixelFormat::bits_0_black ? 255 : 0;
      while (to < end) *to++ = *from++ ^ flip;
      return;
    }
    const int step = bits_per_pixel(format()) / 8;
    const int red = is_blue_first(format()) ? 2 : 0;
    unsigned differences = 0;
    for (; to < end; to += 3, from += step) {
      const Rgba colour = {from[red], from[1], from[2 - red]};
      std::copy_n(colour.begin(), 3, to);
      differences |= (colour[0] ^ colour[1]) | (colour[1] ^ colour[2]);
    }
    coloured_ = coloured_ || differences != 0;
  }

  void reduce_to_grey() {
    const auto [width, height] = header().size;
    const ptrdiff_t colour_stride = std::exchange(stride_, 1 + width);
    kept_ = PixelFormat::grey;
    for (int y = 0; y < height; ++y) {
      const uint8_t* const from = rows_.get() + y * colour_stride + 1;
      uint8_t* const to = row(y);
      for (ptrdiff_t x = 0; x < width; ++x) to[x] = from[3 * x];
    }
  }

  // A row that is mostly flat, as in a page made by a program, compresses best as it is. A scanned
  // one does better as its difference from the row above, which must not be filtered yet.
  void filter(int y) {
    constexpr uint8_t none = 0;
    constexpr uint8_t up = 2;
    uint8_t* const bytes = row(y);
    const ptrdiff_t size = stride_ - 1;
    ptrdiff_t flat = 0;
    for (ptrdiff_t i = 0; i + 7 <= size; i += lane_count) {
      if (load<uint32_t>(bytes + i) == load<uint32_t>(bytes + i + 3)) flat += lane_count;
    }
    bytes[-1] = y == 0 || 3 * flat > size ? none : up;
    if (bytes[-1] == none) return;
    ptrdiff_t i = 0;
    for (; i + lane_count <= size; i += lane_count) {
      store(bytes + i,
            ByteLanes(load<ByteLanes>(bytes + i) - load<ByteLanes>(bytes + i - stride_)));
    }
    for (; i < size; ++i) bytes[i] -= bytes[i - stride_];
  }

  PixelFormat kept_ = PixelFormat::grey;
  ptrdiff_t stride_ = 0;
  ByteBlock rows_;
  bool coloured_ = false;
};

}  // namespace

CompressedPage compress_page(const Image& image, int page, const Limits& limits) {
  if (auto stored = image.stored_form(page, limits)) return *std::move(stored);
  Collector collector(limits);
  image.read_rows(page, collector);
  return collector.compress();
}

}  // namespace recto
