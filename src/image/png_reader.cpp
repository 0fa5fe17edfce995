// PNG without libpng, whose zlib and byte-wise filters take several times as long.
#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "base/memory.hpp"
#include "image/compressed_page.hpp"
#include "image/png_chunks.hpp"
#include "image/png_filters.hpp"
#include "image/readers.hpp"

namespace recto {
namespace {

// The filtered rows. libdeflate is the faster by far but cannot stop half-way, so zlib takes over
// for a very large image, and for a stream that libdeflate refuses, as for having bytes to spare.
class Inflater {
 public:
  Inflater(const PngChunks& png, int64_t total) : pieces_(png.data) {
    constexpr int64_t most_at_once = int64_t{32} << 20;
    if (total <= most_at_once && inflate_at_once(png, size_t(total))) return;
    all_.reset();
    if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  // The next bytes, followed by png_row_margin more.
  const uint8_t* take(size_t count) {
    if (all_) return all_.get() + std::exchange(taken_, taken_ + count);
    row_.resize(count + png_row_margin);
    stream_.next_out = row_.data();
    stream_.avail_out = uInt(count);
    while (stream_.avail_out > 0) {
      if (stream_.avail_in == 0 && !pieces_.empty()) {
        stream_.next_in = pieces_.front().data();
        stream_.avail_in = uInt(pieces_.front().size());
        pieces_ = pieces_.subspan(1);
      }
      const int result = inflate(&stream_, Z_NO_FLUSH);
      if (result == Z_MEM_ERROR) throw std::bad_alloc();
      if (result == Z_BUF_ERROR || (result == Z_STREAM_END && stream_.avail_out > 0)) {
        throw_truncated();
      }
      if (result != Z_OK && result != Z_STREAM_END) throw_damaged("PNG", "it does not decompress");
    }
    return row_.data();
  }

 private:
  bool inflate_at_once(const PngChunks& png, size_t total) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!state) throw std::bad_alloc();
    std::vector<uint8_t> joined;
    Bytes input = png.data.front();
    if (png.data.size() > 1) input = joined = png.joined_data();
    all_ = allocate_bytes(total + png_row_margin);
    std::fill_n(all_.get() + total, png_row_margin, 0);
    return libdeflate_zlib_decompress(state.get(), input.data(), input.size(), all_.get(), total,
                                      nullptr) == LIBDEFLATE_SUCCESS;
  }

  ByteBlock all_;
  size_t taken_ = 0;
  std::span<const Bytes> pieces_;
  z_stream stream_{};
  std::vector<uint8_t> row_;
};

// The pixels of an image that one pass of interlacing holds.
struct Pass {
  Point first;
  Point step;

  [[nodiscard]] Point size(Point image) const {
    const Point size{(image.x - first.x + step.x - 1) / step.x,
                     (image.y - first.y + step.y - 1) / step.y};
    return size.x > 0 ? size : Point{};
  }
  [[nodiscard]] int64_t filtered_bytes(const PngChunks& png) const {
    const Point pixels = size(png.header.size);
    return (1 + png.layout.row_bytes(pixels.x)) * pixels.y;
  }
};

constexpr Pass whole_image = {{0, 0}, {1, 1}};
constexpr std::array<Pass, 7> adam7 = {{{{0, 0}, {8, 8}},
                                        {{4, 0}, {8, 8}},
                                        {{0, 4}, {4, 8}},
                                        {{2, 0}, {4, 4}},
                                        {{0, 2}, {2, 4}},
                                        {{1, 0}, {2, 2}},
                                        {{0, 1}, {1, 2}}}};

template <typename TakeRow>
void read_pass(Inflater& inflater, const SampleLayout& layout, Point size, TakeRow take_row) {
  const auto bytes = size_t(layout.row_bytes(size.x));
  std::vector<uint8_t> above(bytes + png_row_margin);
  std::vector<uint8_t> row = above;
  for (int y = 0; y < size.y; ++y) {
    const uint8_t* const filtered = inflater.take(1 + bytes);
    unfilter_png_row(filtered[0], filtered + 1, above.data(), row.data(), ptrdiff_t(bytes),
                     int(layout.row_bytes(1)));
    take_row(y, row.data());
    row.swap(above);
  }
}

// Puts the `count` pixels of a pass's row in their places in a row that started as zeros.
void scatter(const uint8_t* from, size_t count, const Pass& pass, size_t bits, uint8_t* to) {
  for (size_t i = 0; i < count; ++i) {
    const size_t source = i * bits;
    const size_t target = (pass.first.x + i * pass.step.x) * bits;
    if (bits >= 8) {
      std::copy_n(from + source / 8, bits / 8, to + target / 8);
    } else {
      const unsigned pixel = from[source / 8] >> (8 - bits - source % 8) & ((1U << bits) - 1);
      to[target / 8] |= uint8_t(pixel << (8 - bits - target % 8));
    }
  }
}

void read_interlaced(const PngChunks& png, SampleConverter& converter, RowSink& sink) {
  const Point size = png.header.size;
  int64_t total = 0;
  for (const Pass& pass : adam7) total += pass.filtered_bytes(png);
  Inflater inflater(png, total);

  // The last pass is the odd rows, whole and in order, so only the even ones need keeping.
  const auto stride = size_t(png.layout.row_bytes(size.x));
  std::vector<std::vector<uint8_t>> even_rows((size.y + 1) / 2);
  for (const Pass& pass : std::span(adam7).first(adam7.size() - 1)) {
    read_pass(inflater, png.layout, pass.size(size), [&](int y, const uint8_t* row) {
      sink.deadline().check();
      std::vector<uint8_t>& target = even_rows[(pass.first.y + y * pass.step.y) / 2];
      target.resize(stride);
      scatter(row, pass.size(size).x, pass, size_t(png.layout.bits) * png.layout.channels,
              target.data());
    });
  }
  read_pass(inflater, png.layout, adam7.back().size(size), [&](int y, const uint8_t* row) {
    sink.add(converter.convert(even_rows[y].data()));
    sink.add(converter.convert(row));
  });
  if (size.y % 2 == 1) sink.add(converter.convert(even_rows.back().data()));
}

}  // namespace

void read_png(Bytes file, RowSink& sink) {
  PngChunks png = read_png_chunks(file, sink.limits());
  SampleConverter converter(png.layout, png.header.size.x);
  png.header.format = converter.format();
  sink.start(png.header);
  if (png.interlaced) {
    read_interlaced(png, converter, sink);
    return;
  }
  Inflater inflater(png, whole_image.filtered_bytes(png));
  read_pass(inflater, png.layout, png.header.size,
            [&](int /*y*/, const uint8_t* row) { sink.add(converter.convert(row)); });
}

std::optional<CompressedPage> stored_png(Bytes file, const Limits& limits) {
  const PngChunks png = read_png_chunks(file, limits);
  const SampleLayout& layout = png.layout;
  const bool transparent =
      layout.alpha != Alpha::none || layout.transparent_colour ||
      std::ranges::any_of(layout.palette, [](const Rgba& colour) { return colour[3] != 255; });
  // Group 4 does better with black and white.
  const bool bilevel = layout.bits == 1 && bits_per_pixel(SampleConverter(layout, 1).format()) == 1;
  if (png.interlaced || transparent || bilevel) return std::nullopt;
  return CompressedPage{
      .size = png.header.size, .layout = layout, .data = FileBytes::own(png.joined_data())};
}

}  // namespace recto
