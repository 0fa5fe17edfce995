// PNG. libpng reads the header, and the rows of an interlaced or very large image. The others are
// inflated by libdeflate and unfiltered here, which saves a sixth of a whole run on the average.
#include <libdeflate.h>
#include <png.h>

#include "base/memory.hpp"
#include "image/format.hpp"
#include "image/png_filters.hpp"

namespace recto {
namespace {

constexpr uint64_t signature_bytes = 8;
constexpr char ran_out[] = "Not enough image data";  // As libpng puts it.

SampleLayout layout_of(png_structp state, png_infop info) {
  SampleLayout layout = plain_layout(png_get_channels(state, info), png_get_bit_depth(state, info));
  png_bytep alphas = nullptr;
  int alpha_count = 0;
  png_color_16p clear = nullptr;
  png_get_tRNS(state, info, &alphas, &alpha_count, &clear);
  if (png_get_color_type(state, info) == PNG_COLOR_TYPE_PALETTE) {
    layout.model = ColourModel::palette;
    png_colorp colours = nullptr;
    int count = 0;
    png_get_PLTE(state, info, &colours, &count);
    for (int i = 0; i < count; ++i) {
      const uint8_t alpha = i < alpha_count ? alphas[i] : 255;
      layout.palette.push_back({colours[i].red, colours[i].green, colours[i].blue, alpha});
    }
  } else if (clear != nullptr) {
    layout.transparent_colour = {layout.channels == 1 ? clear->gray : clear->red, clear->green,
                                 clear->blue};
  }
  return layout;
}

// A file's header and chunks, and libpng, made silent and safe to use from C++.
struct Png {
  Png() = default;
  Png(const Png&) = delete;
  Png& operator=(const Png&) = delete;
  ~Png() { png_destroy_read_struct(&state, &info, nullptr); }

  // A failure leaves `action` by longjmp, so it must own nothing.
  template <typename Action>
  void guarded(Action action) {
    if (info == nullptr) throw std::bad_alloc();
    // NOLINTNEXTLINE(cert-err52-cpp): an exception cannot pass through C on every platform.
    if (setjmp(png_jmpbuf(state)) == 0) return action();
    throw std::strcmp(message.data(), ran_out) == 0 ? truncated() : damaged("PNG", message.data());
  }

  static void on_error(png_structp state, const char* text) {
    auto& message = static_cast<Png*>(png_get_error_ptr(state))->message;
    std::strncpy(message.data(), text, message.size() - 1);
    png_longjmp(state, 1);
  }

  static void on_read(png_structp state, uint8_t* to, size_t count) {
    Bytes& rest = static_cast<Png*>(png_get_io_ptr(state))->rest;
    if (count > rest.size()) png_error(state, ran_out);
    std::copy_n(rest.begin(), count, to);
    rest = rest.subspan(count);
  }

  void open(Bytes file, const Limits& limits) {
    if (has_mark(file, 12, "CgBI")) throw unsupported("a PNG in Apple's format for apps");
    rest = file;
    guarded([&] {
      png_set_read_fn(state, this, on_read);
      png_set_user_limits(state, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_chunk_malloc_max(state, 0);
      png_set_keep_unknown_chunks(state, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(state, info);
      passes = png_set_interlace_handling(state);
    });
    layout = layout_of(state, info);
    header.size = checked_size(png_get_image_width(state, info), png_get_image_height(state, info),
                               limits, passes > 1 ? int(layout.row_bytes(1)) : 0);
    row_size = size_t(layout.row_bytes(header.size.x));
    check_holds(file.size(), most_deflate_expansion, int64_t(row_size) * header.size.y);
    read_chunks(file);
  }

  // A file that lacks only its end mark is whole. If it lacks more, the pixels will run out.
  void read_chunks(Bytes file) {
    constexpr uint64_t framing = 12;  // Length, type and checksum.
    data.reserve(file.size());
    for (uint64_t at = signature_bytes; holds(file, at, framing);) {
      const auto is = [&](std::string_view type) { return has_mark(file, at + 4, type); };
      if (is("IEND")) break;
      const Bytes chunk = slice(file, at + 8, big_endian(file, at, 4));
      const bool intact = libdeflate_crc32(0, chunk.data() - 4, 4 + chunk.size()) ==
                          big_endian(file, at + 8 + chunk.size(), 4);
      if (is("IDAT") && !intact) throw damaged("PNG", "a checksum is wrong");
      if (is("IDAT")) data.insert(data.end(), chunk.begin(), chunk.end());
      if (is("fdAT")) animated = true;
      if (is("eXIf") && intact) apply_exif(chunk, header);
      if (is("pHYs") && intact && chunk.size() == 9 && chunk[8] == PNG_RESOLUTION_METER) {
        header.resolution = resolution_from(double(big_endian(chunk, 0, 4)),
                                            double(big_endian(chunk, 4, 4)), metres_per_inch);
      }
      at += framing + chunk.size();
    }
  }

  Bytes rest;
  std::array<char, 80> message{};
  png_structp state = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                             [](png_structp, const char* /*warning*/) {});
  png_infop info = png_create_info_struct(state);
  PageHeader header;
  SampleLayout layout;
  size_t row_size = 0;
  int passes = 1;
  bool animated = false;
  std::vector<uint8_t> data;  // The zlib stream.
};

// False, with no row delivered, if libdeflate cannot serve: it cannot be stopped half-way, and
// refuses a stream with bytes to spare.
bool read_with_libdeflate(const Png& png, RowSink& sink) {
  constexpr int64_t most_at_once = int64_t{64} << 20;
  const int64_t total = int64_t(1 + png.row_size) * png.header.size.y;
  if (png.passes > 1 || total > most_at_once) return false;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!state) throw std::bad_alloc();
  const ByteBlock filtered = allocate_bytes(total + png_row_margin);
  std::fill_n(filtered.get() + total, png_row_margin, 0);
  if (libdeflate_zlib_decompress(state.get(), png.data.data(), png.data.size(), filtered.get(),
                                 size_t(total), nullptr) != LIBDEFLATE_SUCCESS) {
    return false;
  }
  std::vector<uint8_t> above(png.row_size + png_row_margin);
  std::vector<uint8_t> row = above;
  for (const uint8_t* at = filtered.get(); at < filtered.get() + total; at += 1 + png.row_size) {
    unfilter_png_row(at[0], at + 1, above.data(), row.data(), ptrdiff_t(png.row_size),
                     int(png.layout.row_bytes(1)));
    sink.add(row.data());
    row.swap(above);
  }
  return true;
}

}  // namespace

void read_png(Bytes file, RowSink& sink) {
  Png png;
  png.open(file, sink.limits());
  sink.start(png.header, png.layout);
  if (png.animated) sink.note_later_frames();
  if (read_with_libdeflate(png, sink)) return;

  const int kept_rows = png.passes > 1 ? png.header.size.y : 1;
  std::vector<uint8_t> rows(png.row_size * kept_rows);
  for (int pass = 1; pass <= png.passes; ++pass) {
    for (int y = 0; y < png.header.size.y; ++y) {
      sink.deadline().check();
      uint8_t* const row = &rows[png.row_size * (y % kept_rows)];
      png.guarded([&] { png_read_row(png.state, row, nullptr); });
      if (pass == png.passes) sink.add(row);
    }
  }
}

std::optional<CompressedPage> stored_png(const InputFile& file, uint64_t /*place*/,
                                         const Limits& limits) {
  Png png;
  png.open(file.all().bytes(), limits);
  const SampleLayout& layout = png.layout;
  const bool transparent =
      layout.alpha != Alpha::none || layout.transparent_colour ||
      std::ranges::any_of(layout.palette, [](const Rgba& colour) { return colour[3] != 255; });
  // Group 4 does better with black and white.
  const bool bilevel = layout.bits == 1 && bits_per_pixel(SampleConverter(layout, 1).format()) == 1;
  if (png.passes > 1 || transparent || bilevel) return std::nullopt;
  return {{Compression::png, png.header.size, layout, FileBytes::own(std::move(png.data))}};
}

}  // namespace recto
