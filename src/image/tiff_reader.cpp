// One page of a TIFF. libtiff decompresses the samples; its own conversion to RGBA refuses 12 bits,
// floats and more, so that serves only for unusual colours.
#include <bit>
#include <memory>

#include "base/memory.hpp"
#include "image/compressed_page.hpp"
#include "image/readers.hpp"
#include "image/tiff_handle.hpp"

namespace recto {
namespace {

uint16_t compression_of(const TiffHandle& tiff) {
  return tiff.field<uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
}

bool is_fax(const TiffHandle& tiff) {
  const uint16_t scheme = compression_of(tiff);
  return scheme == COMPRESSION_CCITTRLE || scheme == COMPRESSION_CCITTFAX3 ||
         scheme == COMPRESSION_CCITTFAX4;
}

bool is_planar(const TiffHandle& tiff) {
  return tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE &&
         tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1) > 1;
}

PageHeader header_of(const TiffHandle& tiff, const Limits& limits) {
  PageHeader header;
  header.size = checked_size(tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH, 0),
                             tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH, 0), limits);
  header.orientation = tiff.field<uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  // Numbers without a unit are taken for inches, which at least keeps the shape of the pixels.
  const bool metric = tiff.field<uint16_t>(TIFFTAG_RESOLUTIONUNIT, 0) == RESUNIT_CENTIMETER;
  const auto x = tiff.field<float>(TIFFTAG_XRESOLUTION, 0);
  header.resolution = resolution_from(x, tiff.field<float>(TIFFTAG_YRESOLUTION, x),
                                      metric ? centimetres_per_inch : 1);
  return header;
}

// Some codecs make up what is missing, so their success does not show that it was there.
void check_complete(const TiffHandle& tiff, const InputFile& file) {
  TIFF* const handle = tiff.get();
  const uint32_t count =
      TIFFIsTiled(handle) != 0 ? TIFFNumberOfTiles(handle) : TIFFNumberOfStrips(handle);
  for (uint32_t i = 0; i < count; ++i) {
    const uint64_t size = TIFFGetStrileByteCount(handle, i);
    if (size > file.size() || TIFFGetStrileOffset(handle, i) > file.size() - size)
      throw truncated();
  }
  const int64_t rows = tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH, 0);
  if (is_fax(tiff)) check_holds(file.size(), 8, rows);  // A row may take a single bit.
  const auto bytes = int64_t(TIFFScanlineSize64(handle)) * rows;
  constexpr std::pair<int, int> most_expansion[] = {
      {COMPRESSION_NONE, 1},
      {COMPRESSION_PACKBITS, 64},
      {COMPRESSION_LZW, most_lzw_expansion},
      {COMPRESSION_DEFLATE, most_deflate_expansion},
      {COMPRESSION_ADOBE_DEFLATE, most_deflate_expansion}};
  for (const auto& [scheme, most] : most_expansion) {
    if (scheme == compression_of(tiff)) check_holds(file.size(), most, bytes);
  }

  // Tiles may overhang the image, but not so as to make a small one need much memory.
  constexpr double spare_bytes = 64 << 20;
  const int planes = is_planar(tiff) ? tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1) : 1;
  if (TIFFIsTiled(handle) != 0 &&
      double(TIFFTileSize64(handle)) * count > 4 * double(bytes) * planes + spare_bytes) {
    throw damaged("TIFF", "its tiles are far larger than the image");
  }
}

std::vector<Rgba> palette_of(const TiffHandle& tiff, int bits) {
  const uint16_t* red = nullptr;
  const uint16_t* green = nullptr;
  const uint16_t* blue = nullptr;
  if (TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0) {
    throw damaged("TIFF", "it has no palette");
  }
  const int count = 1 << bits;
  int shift = 0;  // Some writers store 8-bit colours in the 16-bit entries.
  for (int i = 0; i < count; ++i) {
    if ((red[i] | green[i] | blue[i]) > 255) shift = 8;
  }
  std::vector<Rgba> palette(count);
  for (int i = 0; i < count; ++i) {
    palette[i] = {uint8_t(red[i] >> shift), uint8_t(green[i] >> shift), uint8_t(blue[i] >> shift),
                  255};
  }
  return palette;
}

std::optional<ColourModel> model_of(const TiffHandle& tiff, const SampleLayout& layout) {
  if (compression_of(tiff) == COMPRESSION_OJPEG) return std::nullopt;
  const uint16_t grey = layout.bits == 1 ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
  switch (
      tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC, layout.channels >= 3 ? PHOTOMETRIC_RGB : grey)) {
    case PHOTOMETRIC_MINISWHITE:
      return ColourModel::inverted_grey;
    case PHOTOMETRIC_MINISBLACK:
      return ColourModel::grey;
    case PHOTOMETRIC_PALETTE:
      return ColourModel::palette;
    case PHOTOMETRIC_RGB:
      return layout.channels >= 3 ? ColourModel::rgb : ColourModel::grey;
    case PHOTOMETRIC_SEPARATED:
      return layout.channels >= 4 ? ColourModel::cmyk : ColourModel::inverted_grey;
    case PHOTOMETRIC_YCBCR:
      if (compression_of(tiff) != COMPRESSION_JPEG || layout.channels != 3 || is_planar(tiff))
        break;
      TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
      return ColourModel::rgb;
    default:
      break;
  }
  return std::nullopt;
}

// Nothing if the colours need libtiff's own conversion.
std::optional<SampleLayout> layout_of(const TiffHandle& tiff) {
  constexpr int most_channels = 16;
  SampleLayout layout;
  layout.bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  layout.channels = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
  layout.big_endian = std::endian::native == std::endian::big;
  const auto model = model_of(tiff, layout);
  if (!model) return std::nullopt;
  layout.model = *model;
  uint16_t extra_count = 0;
  const uint16_t* extras = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
  if (extra_count > 0 && layout.channels > colour_channels(layout.model)) {
    if (extras[0] == EXTRASAMPLE_ASSOCALPHA) layout.alpha = Alpha::premultiplied;
    if (extras[0] == EXTRASAMPLE_UNASSALPHA) layout.alpha = Alpha::straight;
  }

  const auto kind = tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  const bool integers = (kind == SAMPLEFORMAT_UINT || kind == SAMPLEFORMAT_VOID) &&
                        layout.bits >= 1 && layout.bits <= 16;
  const bool floats =
      kind == SAMPLEFORMAT_IEEEFP && layout.bits == 32 && layout.model != ColourModel::palette;
  if ((!integers && !floats) || layout.channels < 1 || layout.channels > most_channels ||
      (is_planar(tiff) && layout.bits % 8 != 0)) {
    throw unsupported("a TIFF with " + std::to_string(layout.channels) + " x " +
                      std::to_string(layout.bits) + "-bit samples of this kind");
  }
  if (layout.model == ColourModel::palette) layout.palette = palette_of(tiff, layout.bits);
  return layout;
}

// Rows of whole pixels, from strips or tiles, and from one plane or several. A strip is treated as
// a tile as wide as the image.
class RowSource {
 public:
  RowSource(TiffHandle& tiff, const SampleLayout& layout, Point size, RowSink& sink)
      : tiff_(tiff),
        sink_(sink),
        size_(size),
        tiled_(TIFFIsTiled(tiff.get()) != 0),
        planes_(is_planar(tiff) ? layout.channels : 1),
        tile_(tile_size()),
        tile_stride_(size_t(layout.row_bytes(tile_.x) / planes_)),
        across_((size.x + tile_.x - 1) / tile_.x),
        sample_size_(size_t(layout.bits / 8)) {
    // libtiff decodes a whole strip fastest, but a very large one is not worth its memory.
    // Nor can it be stopped, and a bit of fax data costs as much as a byte of others.
    // JBIG is decoded only whole.
    const int64_t largest_strip = int64_t{layout.bits == 1 ? 2 : 4} << 20;
    by_rows_ = !tiled_ && planes_ == 1 && int64_t(tile_stride_) * tile_.y > largest_strip &&
               compression_of(tiff) != COMPRESSION_JBIG;
    if (by_rows_) tile_.y = 1;
    const uint64_t stride = tiled_ ? TIFFTileRowSize64(tiff.get()) : TIFFScanlineSize64(tiff.get());
    if (stride != tile_stride_ ||
        (across_ > 1 && tile_.x * layout.bits * layout.channels % 8 != 0)) {
      throw damaged("TIFF", "its rows and its pixels do not agree in size");
    }
    const int64_t band_bytes = int64_t(tile_stride_) * tile_.y * across_ * planes_;
    check_page_memory(sink.limits(), band_bytes + int64_t{size.x} * size.y);
    band_ = allocate_bytes(band_bytes);
    row_.resize(tile_stride_ * across_ * planes_);
  }

  // Rows are asked for in order.
  const uint8_t* row(int y) {
    const int inside = y % tile_.y;
    if (inside == 0) read_band(y);
    if (across_ == 1 && planes_ == 1) return tile(0, 0) + inside * tile_stride_;
    for (int plane = 0; plane < planes_; ++plane) {
      for (int column = 0; column < across_; ++column) {
        const uint8_t* const from = tile(column, plane) + inside * tile_stride_;
        uint8_t* const to = row_.data() + column * tile_stride_ * planes_ + plane * sample_size_;
        const size_t piece = planes_ == 1 ? tile_stride_ : sample_size_;
        for (size_t i = 0; i < tile_stride_; i += piece)
          std::copy_n(from + i, piece, to + i * planes_);
      }
    }
    return row_.data();
  }

 private:
  [[nodiscard]] Point tile_size() const {
    if (!tiled_) {
      const auto rows = tiff_.field<uint32_t>(TIFFTAG_ROWSPERSTRIP, UINT32_MAX);
      return {size_.x, int(std::clamp<uint32_t>(rows, 1, size_.y))};
    }
    constexpr int64_t generous = 4096;  // Of overhang.
    const int64_t width = tiff_.field<uint32_t>(TIFFTAG_TILEWIDTH, 0);
    const int64_t height = tiff_.field<uint32_t>(TIFFTAG_TILELENGTH, 0);
    if (width == 0 || height == 0 || width > size_.x + generous || height > size_.y + generous) {
      throw damaged("TIFF", "its tiles are empty, or far larger than the image");
    }
    return {int(width), int(height)};
  }

  uint8_t* tile(int column, int plane) {
    return band_.get() + (size_t(plane) * across_ + column) * tile_stride_ * tile_.y;
  }

  void read_band(int top) {
    for (int plane = 0; plane < planes_; ++plane) {
      for (int column = 0; column < across_; ++column) {
        sink_.deadline().check();
        if (read_tile({column * tile_.x, top}, uint16_t(plane), tile(column, plane))) continue;
        // Faxes often arrive with bad lines, and the rest is still worth reading.
        if (!is_fax(tiff_) || tiff_.ran_out_of_memory()) tiff_.throw_failure();
        sink_.note_damage("some lines of the fax data are bad");
      }
    }
  }

  bool read_tile(Point corner, uint16_t plane, uint8_t* to) {
    TIFF* const tiff = tiff_.get();
    const int rows = tiled_ ? tile_.y : std::min(tile_.y, size_.y - corner.y);
    const auto size = tmsize_t(tile_stride_ * rows);
    std::fill_n(to, size, 0);  // A codec that meets damage may leave rows unwritten.
    if (by_rows_) return TIFFReadScanline(tiff, to, corner.y, 0) >= 0;
    if (tiled_) {
      return TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, corner.x, corner.y, 0, plane), to,
                                 size) >= 0;
    }
    return TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, corner.y, plane), to, size) >= 0;
  }

  TiffHandle& tiff_;
  RowSink& sink_;
  Point size_;
  bool tiled_;
  int planes_;
  Point tile_;
  size_t tile_stride_;
  int across_;
  size_t sample_size_;
  bool by_rows_ = false;
  ByteBlock band_;
  std::vector<uint8_t> row_;
};

// Old-style JPEG, subsampled YCbCr, L*a*b* and the like.
void read_converted(TiffHandle& tiff, const PageHeader& header, RowSink& sink) {
  std::array<char, 1024> reason{};
  TIFFRGBAImage image{};
  if (TIFFRGBAImageBegin(&image, tiff.get(), 1, reason.data()) == 0) {
    throw unsupported("a TIFF with this kind of colour");
  }
  const std::unique_ptr<TIFFRGBAImage, decltype(&TIFFRGBAImageEnd)> ender(&image, TIFFRGBAImageEnd);
  image.req_orientation = image.orientation;  // Leaves the rows as they are stored.
  const auto [width, height] = header.size;
  sink.start(header, plain_layout(3));

  const uint32_t tag = TIFFIsTiled(tiff.get()) != 0 ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP;
  const int band_height = int(std::clamp<uint32_t>(tiff.field(tag, UINT32_MAX), 1, height));
  // libtiff decodes a whole strip or tile before it converts any of it.
  const auto piece = int64_t(TIFFIsTiled(tiff.get()) != 0 ? TIFFTileSize64(tiff.get())
                                                          : TIFFStripSize64(tiff.get()));
  const int64_t planes = is_planar(tiff) ? 4 : 1;
  check_page_memory(sink.limits(), planes * std::min(piece, INT64_MAX / 8) +
                                       int64_t{width} * (4 * band_height + 2 * height));
  std::vector<uint32_t> band(size_t(width) * band_height);
  std::vector<uint8_t> row(size_t(width) * 3);
  for (int y = 0; y < height; ++y) {
    image.row_offset = y;
    if (y % band_height == 0 &&
        TIFFRGBAImageGet(&image, band.data(), width, std::min(band_height, height - y)) == 0) {
      tiff.throw_failure();
    }
    const uint32_t* const pixels = band.data() + size_t(y % band_height) * width;
    for (size_t i = 0; i < row.size(); ++i) row[i] = uint8_t(pixels[i / 3] >> (i % 3 * 8));
    sink.add(row.data());
  }
}

}  // namespace

void read_tiff(const InputFile& file, uint64_t directory, RowSink& sink) {
  TiffHandle tiff(file);
  if (TIFFSetSubDirectory(tiff.get(), directory) == 0) tiff.throw_failure();
  const PageHeader header = header_of(tiff, sink.limits());
  if (TIFFIsCODECConfigured(compression_of(tiff)) == 0) {
    throw unsupported("a TIFF with compression scheme " + std::to_string(compression_of(tiff)));
  }
  check_complete(tiff, file);
  const auto layout = layout_of(tiff);
  if (tiff.ran_out_of_memory()) throw std::bad_alloc();  // And so may have dropped a tag.
  tiff.take_complaint();                                 // Private tags and the like.
  if (layout) {
    RowSource source(tiff, *layout, header.size, sink);
    sink.start(header, *layout);
    for (int y = 0; y < header.size.y; ++y) sink.add(source.row(y));
  } else {
    read_converted(tiff, header, sink);
  }
  if (tiff.has_met_damage()) sink.note_damage(tiff.take_complaint());
}

std::optional<CompressedPage> stored_tiff(const InputFile& file, uint64_t directory,
                                          const Limits& limits) {
  TiffHandle tiff(file);
  if (TIFFSetSubDirectory(tiff.get(), directory) == 0) tiff.throw_failure();
  if (compression_of(tiff) != COMPRESSION_CCITTFAX4 || TIFFIsTiled(tiff.get()) != 0 ||
      TIFFNumberOfStrips(tiff.get()) != 1) {
    return std::nullopt;
  }
  const std::optional<SampleLayout> layout = layout_of(tiff);
  if (!layout || layout->bits * layout->channels != 1) return std::nullopt;
  check_complete(tiff, file);
  std::vector<uint8_t> data(size_t(TIFFGetStrileByteCount(tiff.get(), 0)));
  if (file.read(TIFFGetStrileOffset(tiff.get(), 0), data) < data.size()) throw truncated();
  if (tiff.field<uint16_t>(TIFFTAG_FILLORDER, 0) == FILLORDER_LSB2MSB) {
    TIFFReverseBits(data.data(), tmsize_t(data.size()));
  }
  return CompressedPage{.compression = Compression::group_4,
                        .size = header_of(tiff, limits).size,
                        .layout = *layout,
                        .data = FileBytes::own(std::move(data))};
}

}  // namespace recto
