// The formats that Leptonica decodes for us. Their sizes are checked here, before it allocates.
#include <allheaders.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <vector>

#include "image/compressed_page.hpp"
#include "image/readers.hpp"
#include "image/samples.hpp"
#include "image/tiff_structure.hpp"

namespace recto {
namespace {

struct PixDeleter {
  void operator()(PIX* pix) const noexcept { pixDestroy(&pix); }
};
using PixPtr = std::unique_ptr<PIX, PixDeleter>;

// Leptonica has one message level for the whole process. We hold it at silent only while one of our
// threads is inside Leptonica, and then give the host's level back.
class Silence {
 public:
  Silence() {
    Shared& all = shared();
    const std::scoped_lock lock(all.mutex);
    if (all.holders++ == 0) all.host_level = setMsgSeverity(L_SEVERITY_NONE);
  }
  Silence(const Silence&) = delete;
  Silence& operator=(const Silence&) = delete;
  ~Silence() {
    Shared& all = shared();
    const std::scoped_lock lock(all.mutex);
    if (--all.holders == 0) setMsgSeverity(all.host_level);
  }

 private:
  struct Shared {
    std::mutex mutex;
    int holders = 0;
    int host_level = 0;
  };
  static Shared& shared() {
    static Shared all;
    return all;
  }
};

PixPtr decode(Bytes file, const std::string& format, const Watch& watch) {
  watch.check();
  const Silence silence;
  PixPtr pix{pixReadMem(file.data(), file.size())};
  if (!pix) {
    throw Error(Status::bad_image, "the " + format +
                                       " data is damaged, or of a kind that Leptonica does not "
                                       "read; copy it again, or convert it to PNG");
  }
  return pix;
}

SampleLayout layout_of(PIX* pix) {
  SampleLayout layout;
  layout.bits = pixGetDepth(pix);
  if (layout.bits >= 24) {
    layout.model = ColourModel::rgb;
    layout.channels = layout.bits / 8;
    layout.bits = 8;
    if (layout.channels == 4 && pixGetSpp(pix) == 4) layout.alpha = Alpha::straight;
  } else if (PIXCMAP* const colours = pixGetColormap(pix)) {
    layout.model = ColourModel::palette;
    for (int i = 0; i < pixcmapGetCount(colours); ++i) {
      l_uint32 rgb = 0;
      pixcmapGetColor32(colours, i, &rgb);
      layout.palette.push_back({uint8_t(rgb >> 24), uint8_t(rgb >> 16), uint8_t(rgb >> 8), 255});
    }
  } else if (layout.bits == 1) {
    layout.model = ColourModel::inverted_grey;
  }
  return layout;
}

void deliver(PIX* pix, SampleLayout layout, PageHeader header, RowSink& sink) {
  header.size = checked_size(pixGetWidth(pix), pixGetHeight(pix), sink.limits());
  // Without alpha the fourth byte is arbitrary. Making it opaque is cheaper than dropping it.
  const l_uint32 opaque = layout.channels == 4 && layout.alpha == Alpha::none ? 255 : 0;
  if (opaque != 0) layout.alpha = Alpha::straight;
  SampleConverter converter(std::move(layout), header.size.x);
  header.format = converter.format();
  sink.start(header);
  std::vector<uint8_t> row(size_t(pixGetWpl(pix)) * 4);
  const l_uint32* words = pixGetData(pix);
  for (int y = 0; y < header.size.y; ++y) {
    for (auto byte = row.begin(); byte != row.end();) {
      const l_uint32 word = *words++ | opaque;
      for (const int shift : {24, 16, 8, 0}) *byte++ = uint8_t(word >> shift);
    }
    sink.add(converter.convert(row.data()));
  }
}

void read_any(Bytes file, const std::string& format, PageHeader header, RowSink& sink) {
  const PixPtr pix = decode(file, format, sink.watch());
  if (header.resolution.x == 0) {
    header.resolution = resolution_from(pixGetXRes(pix.get()), pixGetYRes(pix.get()), 1);
  }
  deliver(pix.get(), layout_of(pix.get()), header, sink);
}

uint64_t after_gif_palette(Bytes file, uint64_t flags_at, uint64_t start) {
  const uint64_t flags = little_endian(file, flags_at, 1);
  return start + ((flags & 0x80) != 0 ? 6U << (flags & 7) : 0);
}

uint64_t after_gif_blocks(Bytes file, uint64_t at) {
  while (const uint64_t length = little_endian(file, at++, 1)) at += length;
  return at;
}

struct Codestream {
  bool boxed = false;  // In a JP2 file.
  Point size;
  int channels = 0;
};

// The codestream's own header, and not the file's, decides what the decoder allocates.
Codestream read_codestream_header(Bytes file, const Limits& limits) {
  uint64_t at = 0;
  while (!has_mark(file, at, "\xff\x4f\xff\x51")) {
    const uint64_t short_length = big_endian(file, at, 4);
    const uint64_t length = short_length == 1 ? big_endian(file, at + 8, 8) : short_length;
    if (!holds(file, at, length)) throw_truncated();
    if (has_mark(file, at + 4, "jp2c")) {
      at += short_length == 1 ? 16 : 8;
    } else if (length < 8) {
      throw_damaged("JPEG 2000", "it has no pixels");
    } else {
      at += length;
    }
  }
  const auto field = [&](uint64_t offset) { return int64_t(big_endian(file, at + offset, 4)); };
  return {at > 0, checked_size(field(8) - field(16), field(12) - field(20), limits),
          int(big_endian(file, at + 40, 2))};
}

}  // namespace

// Leptonica would decode every frame of an animation, and ignores transparency.
void read_gif(Bytes file, RowSink& sink) {
  size_t clear_index = SIZE_MAX;
  uint64_t at = after_gif_palette(file, 10, 13);
  for (; little_endian(file, at, 1) == '!'; at = after_gif_blocks(file, at + 2)) {
    if (has_mark(file, at + 1, "\xf9\x04") && (little_endian(file, at + 3, 1) & 1) != 0) {
      clear_index = size_t(little_endian(file, at + 6, 1));
    }
  }
  if (!has_mark(file, at, ",")) throw_damaged("GIF", "it has no pixels");
  checked_size(int64_t(little_endian(file, at + 5, 2)), int64_t(little_endian(file, at + 7, 2)),
               sink.limits());
  const Bytes first =
      slice(file, 0, after_gif_blocks(file, after_gif_palette(file, at + 9, at + 10) + 1));
  std::vector<uint8_t> still(first.begin(), first.end());
  still.push_back(';');

  const PixPtr pix = decode(still, "GIF", sink.watch());
  SampleLayout layout = layout_of(pix.get());
  if (clear_index < layout.palette.size()) layout.palette[clear_index][3] = 0;
  deliver(pix.get(), layout, {}, sink);
}

void read_webp(Bytes file, RowSink& sink) {
  const auto side = [&](uint64_t offset, int shift, int bits) {
    return int64_t(little_endian(file, offset, 4) >> shift & ((1U << bits) - 1));
  };
  PageHeader header;
  file = slice(file, 0, 8 + little_endian(file, 4, 4));
  for (uint64_t at = 12; holds(file, at, 8);) {
    const Bytes chunk = slice(file, at + 8, little_endian(file, at + 4, 4));
    if (has_mark(file, at, "ANIM")) throw_unsupported("an animated WebP");
    if (has_mark(file, at, "EXIF")) apply_exif(chunk, header);
    if (has_mark(file, at, "VP8 ")) {
      checked_size(side(at + 14, 0, 14), side(at + 14, 16, 14), sink.limits());
    } else if (has_mark(file, at, "VP8L")) {
      checked_size(side(at + 9, 0, 14) + 1, side(at + 9, 14, 14) + 1, sink.limits());
    } else if (has_mark(file, at, "VP8X")) {
      checked_size(side(at + 12, 0, 24) + 1, side(at + 14, 8, 24) + 1, sink.limits());
    }
    at += 8 + (chunk.size() + 1) / 2 * 2;
  }
  read_any(file, "WebP", header, sink);
}

void read_jpeg_2000(Bytes file, RowSink& sink) {
  read_codestream_header(file, sink.limits());
  read_any(file, "JPEG 2000", {}, sink);
}

std::optional<CompressedPage> stored_jpeg_2000(Bytes file, const Limits& limits) {
  const Codestream stream = read_codestream_header(file, limits);
  if (!stream.boxed || (stream.channels != 1 && stream.channels != 3)) return std::nullopt;
  return CompressedPage{.compression = Compression::jpeg_2000,
                        .size = stream.size,
                        .layout = {},
                        .data = FileBytes::borrow(file)};
}

// Leptonica's own format: a dump of its memory, in this machine's byte order.
void read_spix(Bytes file, RowSink& sink) {
  std::array<int32_t, 2> size{};
  std::memcpy(size.data(), slice(file, 4, sizeof size).data(), sizeof size);
  checked_size(size[0], size[1], sink.limits());
  read_any(file, "SPIX", {}, sink);
}

}  // namespace recto
