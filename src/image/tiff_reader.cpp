// One page of a TIFF. libtiff decompresses the samples; its own conversion to RGBA refuses 12 bits,
// floats and more, so that serves only for unusual colours.
#include <bit>

#include "base/memory.hpp"
#include "image/format.hpp"
#include "image/tiff_handle.hpp"

namespace recto {
namespace {

// Opens a page, and checks what its directory says against the limits and the file.
struct TiffPage {
  TiffPage(const InputFile& file, uint64_t directory, const Limits& limits)
      : tiff(file, directory) {
    header.size = checked_size(tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH, 0),
                               tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH, 0), limits);
    header.orientation = tiff.field<uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    // Numbers without a unit are taken for inches, which at least keeps the shape of the pixels.
    const bool metric = tiff.field<uint16_t>(TIFFTAG_RESOLUTIONUNIT, 0) == RESUNIT_CENTIMETER;
    const auto x = tiff.field<float>(TIFFTAG_XRESOLUTION, 0);
    header.resolution = resolution_from(x, tiff.field<float>(TIFFTAG_YRESOLUTION, x),
                                        metric ? centimetres_per_inch : 1);
    if (TIFFIsCODECConfigured(scheme) == 0) {
      throw unsupported("a TIFF with compression scheme " + std::to_string(scheme));
    }

    // Some codecs make up what is missing, so their success does not show that it was there.
    for (uint32_t i = 0; i < tile_count; ++i) {
      const uint64_t size = TIFFGetStrileByteCount(tiff, i);
      if (size > file.size() || TIFFGetStrileOffset(tiff, i) > file.size() - size)
        throw truncated();
    }
    const auto [width, height] = header.size;
    const auto bytes = int64_t(TIFFScanlineSize64(tiff)) * height;
    if (is_fax) check_holds(file.size(), 8, height);  // A row may take a single bit.
    if (scheme == COMPRESSION_NONE) check_holds(file.size(), 1, bytes);
    if (scheme == COMPRESSION_PACKBITS) check_holds(file.size(), 64, bytes);
    if (scheme == COMPRESSION_LZW) check_holds(file.size(), most_lzw_expansion, bytes);
    if (scheme == COMPRESSION_DEFLATE || scheme == COMPRESSION_ADOBE_DEFLATE) {
      check_holds(file.size(), most_deflate_expansion, bytes);
    }

    // Tiles may overhang the image, but not so as to make a small one need much memory.
    const int64_t across = tiled ? tiff.field<uint32_t>(TIFFTAG_TILEWIDTH, 0) : width;
    const int64_t down =
        tiled ? tiff.field<uint32_t>(TIFFTAG_TILELENGTH, 0)
              : std::clamp<int64_t>(tiff.field(TIFFTAG_ROWSPERSTRIP, UINT32_MAX), 1, height);
    if (across == 0 || down == 0 || std::max(across - width, down - height) > 4096 ||
        (tiled &&
         double(TIFFTileSize64(tiff)) * tile_count > 4 * double(bytes) * planes + (64 << 20))) {
      throw damaged("TIFF", "its tiles are empty, or far larger than the image");
    }
    tile = {int(across), int(down)};
  }

  TiffHandle tiff;
  uint16_t scheme = tiff.field<uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  bool is_fax = scheme >= COMPRESSION_CCITTRLE && scheme <= COMPRESSION_CCITTFAX4;
  int channels = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
  int planes =
      tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE ? channels : 1;
  bool tiled = TIFFIsTiled(tiff) != 0;  // If not, a strip counts as a tile as wide as the image.
  uint32_t tile_count = tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  Point tile;
  PageHeader header;
};

std::vector<Rgba> palette_of(TIFF* tiff, int bits) {
  uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
  if (TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue) == 0) {
    throw damaged("TIFF", "it has no palette");
  }
  std::vector<Rgba> palette(size_t{1} << bits);
  int shift = 0;  // Some writers store 8-bit colours in the 16-bit entries.
  for (size_t i = 0; i < palette.size(); ++i) {
    if ((red[i] | green[i] | blue[i]) > 255) shift = 8;
  }
  for (size_t i = 0; i < palette.size(); ++i) {
    palette[i] = {uint8_t(red[i] >> shift), uint8_t(green[i] >> shift), uint8_t(blue[i] >> shift),
                  255};
  }
  return palette;
}

// Nothing if the colours need libtiff's own conversion.
std::optional<SampleLayout> layout_of(const TiffPage& page) {
  const TiffHandle& tiff = page.tiff;
  const int bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  SampleLayout layout{.channels = page.channels,
                      .bits = bits,
                      .big_endian = std::endian::native == std::endian::big};
  const auto colours = tiff.field<uint16_t>(
      TIFFTAG_PHOTOMETRIC, bits * page.channels == 1 ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_RGB);
  if (page.scheme == COMPRESSION_OJPEG) return std::nullopt;
  if (colours == PHOTOMETRIC_YCBCR && page.scheme == COMPRESSION_JPEG && page.channels == 3 &&
      page.planes == 1) {
    TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    layout.model = ColourModel::rgb;
  } else if (colours == PHOTOMETRIC_RGB && page.channels >= 3) {
    layout.model = ColourModel::rgb;
  } else if (colours == PHOTOMETRIC_SEPARATED && page.channels >= 4) {
    layout.model = ColourModel::cmyk;
  } else if (colours == PHOTOMETRIC_SEPARATED || colours == PHOTOMETRIC_MINISWHITE) {
    layout.model = ColourModel::inverted_grey;
  } else if (colours != PHOTOMETRIC_MINISBLACK && colours != PHOTOMETRIC_RGB &&
             colours != PHOTOMETRIC_PALETTE) {
    return std::nullopt;
  }
  uint16_t extra_count = 0;
  const uint16_t* extras = nullptr;
  TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
  if (extra_count > 0 && layout.channels > colour_channels(layout.model)) {
    if (extras[0] == EXTRASAMPLE_ASSOCALPHA) layout.alpha = Alpha::premultiplied;
    if (extras[0] == EXTRASAMPLE_UNASSALPHA) layout.alpha = Alpha::straight;
  }

  const auto kind = tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  const bool integers = (kind == SAMPLEFORMAT_UINT || kind == SAMPLEFORMAT_VOID) && bits <= 16;
  const bool floats = kind == SAMPLEFORMAT_IEEEFP && bits == 32 && colours != PHOTOMETRIC_PALETTE;
  if ((!integers && !floats) || bits * page.channels == 0 || page.channels > 16 ||
      (page.planes > 1 && bits % 8 != 0)) {
    throw unsupported("a TIFF with " + std::to_string(page.channels) + " x " +
                      std::to_string(bits) + "-bit samples of this kind");
  }
  if (colours == PHOTOMETRIC_PALETTE) {
    layout.model = ColourModel::palette;
    layout.palette = palette_of(tiff, bits);
  }
  return layout;
}

// A band of tiles at a time. The tiles of each plane are copied to their places in its rows.
void read_samples(TiffPage& page, const SampleLayout& layout, RowSink& sink) {
  const auto [width, height] = page.header.size;
  const int64_t tile_stride = layout.row_bytes(page.tile.x) / page.planes;
  const int across = (width + page.tile.x - 1) / page.tile.x;
  if (uint64_t(tile_stride) != (page.tiled ? TIFFTileRowSize64 : TIFFScanlineSize64)(page.tiff) ||
      (across > 1 && page.tile.x * layout.bits * layout.channels % 8 != 0)) {
    throw damaged("TIFF", "its rows and its pixels do not agree in size");
  }
  // libtiff decodes a whole strip fastest, but a very large one takes too much memory and cannot be
  // stopped. A bit of fax data costs as much as a byte of others. JBIG is decoded only whole.
  const bool by_rows = !page.tiled && page.planes == 1 && page.scheme != COMPRESSION_JBIG &&
                       tile_stride * page.tile.y > (layout.bits == 1 ? 2 : 4) << 20;
  const int band_height = by_rows ? 1 : page.tile.y;
  const int pieces = across * page.planes;
  check_page_memory(sink.limits(),
                    tile_stride * band_height * (pieces + 1) + int64_t{width} * height);
  const ByteBlock tile = allocate_bytes(tile_stride * band_height);
  std::vector<uint8_t> band(pieces > 1 ? size_t(tile_stride * band_height * pieces) : 0);
  const int64_t run =
      page.planes == 1 ? tile_stride : layout.bits / 8;  // Of bytes that stay together.

  sink.start(page.header, layout);
  for (int top = 0; top < height; top += band_height) {
    const int rows = std::min(band_height, height - top);
    const auto size = tmsize_t(tile_stride * (page.tiled ? band_height : rows));
    for (int piece = 0; piece < pieces; ++piece) {
      sink.deadline().check();
      const int column = piece % across;
      const auto plane = uint16_t(piece / across);
      std::fill_n(tile.get(), size, 0);  // A codec that meets damage may leave rows unwritten.
      const tmsize_t result =
          by_rows      ? TIFFReadScanline(page.tiff, tile.get(), top, 0)
          : page.tiled ? TIFFReadTile(page.tiff, tile.get(), column * page.tile.x, top, 0, plane)
                       : TIFFReadEncodedStrip(page.tiff, TIFFComputeStrip(page.tiff, top, plane),
                                              tile.get(), size);
      // Faxes often arrive with bad lines, and the rest is still worth reading.
      if (result < 0 && (!page.is_fax || page.tiff.ran_out_of_memory())) page.tiff.throw_failure();
      if (result < 0) sink.note_damage("some lines of the fax data are bad");
      for (int64_t y = 0; y < rows && pieces > 1; ++y) {
        uint8_t* const to =
            band.data() + (y * across + column) * tile_stride * page.planes + plane * run;
        for (int64_t i = 0; i < tile_stride; i += run) {
          std::copy_n(tile.get() + y * tile_stride + i, run, to + i * page.planes);
        }
      }
    }
    const uint8_t* const first_row = pieces > 1 ? band.data() : tile.get();
    for (int y = 0; y < rows; ++y) sink.add(first_row + y * tile_stride * pieces);
  }
}

// Old-style JPEG, subsampled YCbCr, L*a*b* and the like.
void read_converted(TiffPage& page, RowSink& sink) {
  std::array<char, 1024> reason{};
  TIFFRGBAImage image{};
  if (TIFFRGBAImageBegin(&image, page.tiff, 1, reason.data()) == 0) {
    throw unsupported("a TIFF with this kind of colour");
  }
  const std::unique_ptr<TIFFRGBAImage, decltype(&TIFFRGBAImageEnd)> ender(&image, TIFFRGBAImageEnd);
  image.req_orientation = image.orientation;  // Leaves the rows as they are stored.
  const auto [width, height] = page.header.size;
  // libtiff decodes a whole tile of each plane before it converts any of it.
  const auto tile_bytes = int64_t((page.tiled ? TIFFTileSize64 : TIFFStripSize64)(page.tiff));
  check_page_memory(sink.limits(), (page.planes > 1 ? 4 : 1) * std::min(tile_bytes, INT64_MAX / 8) +
                                       int64_t{width} * (4 * page.tile.y + 2 * height));
  std::vector<uint32_t> band(size_t(width) * page.tile.y);
  std::vector<uint8_t> row(size_t(width) * 3);
  sink.start(page.header, plain_layout(3));
  for (int y = 0; y < height; ++y) {
    image.row_offset = y;
    if (y % page.tile.y == 0 &&
        TIFFRGBAImageGet(&image, band.data(), width, std::min(page.tile.y, height - y)) == 0) {
      page.tiff.throw_failure();
    }
    const uint32_t* const pixels = band.data() + size_t(y % page.tile.y) * width;
    for (size_t i = 0; i < row.size(); ++i) row[i] = uint8_t(pixels[i / 3] >> (i % 3 * 8));
    sink.add(row.data());
  }
}

}  // namespace

void read_tiff(const InputFile& file, uint64_t directory, RowSink& sink) {
  TiffPage page(file, directory, sink.limits());
  const std::optional<SampleLayout> layout = layout_of(page);
  if (page.tiff.ran_out_of_memory()) throw std::bad_alloc();  // And so may have dropped a tag.
  page.tiff.take_complaint();                                 // Private tags and the like.
  layout ? read_samples(page, *layout, sink) : read_converted(page, sink);
  if (page.tiff.has_met_damage()) sink.note_damage(page.tiff.take_complaint());
}

std::optional<CompressedPage> stored_tiff(const InputFile& file, uint64_t directory,
                                          const Limits& limits) {
  const TiffPage page(file, directory, limits);
  if (page.scheme != COMPRESSION_CCITTFAX4 || page.tiled || page.tile_count != 1) return {};
  const std::optional<SampleLayout> layout = layout_of(page);
  if (!layout || layout->bits * layout->channels != 1) return {};
  std::vector<uint8_t> data(size_t(TIFFGetStrileByteCount(page.tiff, 0)));
  if (file.read(TIFFGetStrileOffset(page.tiff, 0), data) < data.size()) throw truncated();
  if (page.tiff.field<uint16_t>(TIFFTAG_FILLORDER, 0) == FILLORDER_LSB2MSB) {
    TIFFReverseBits(data.data(), tmsize_t(data.size()));
  }
  return {{Compression::group_4, page.header.size, *layout, FileBytes::own(std::move(data))}};
}

}  // namespace recto
