#include "image/encode.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <new>

#include "base/memory.hpp"
#include "image/group_4.hpp"
#include "image/png_chunks.hpp"
#include "image/tiff_handle.hpp"

namespace recto {
namespace {

void append_number(std::vector<uint8_t>& bytes, uint32_t number) {
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(uint8_t(number >> shift));
}

void append_chunk(std::vector<uint8_t>& png, std::string_view type, Bytes data) {
  append_number(png, uint32_t(data.size()));
  const size_t start = png.size();
  png.insert(png.end(), type.begin(), type.end());
  png.insert(png.end(), data.begin(), data.end());
  append_number(png, libdeflate_crc32(0, png.data() + start, png.size() - start));
}

}  // namespace

std::vector<uint8_t> deflated(std::span<const uint8_t> bytes, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> state(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!state) throw std::bad_alloc();
  // Not a vector, which would touch all of the room that is only there for the worst case.
  const size_t room = libdeflate_zlib_compress_bound(state.get(), bytes.size());
  const ByteBlock out = allocate_bytes(int64_t(room));
  return {out.get(), out.get() + libdeflate_zlib_compress(state.get(), bytes.data(), bytes.size(),
                                                          out.get(), room)};
}

std::vector<uint8_t> encode_png(const PixelView& pixels) {
  std::vector<uint8_t> png(png_signature.begin(), png_signature.end());
  std::vector<uint8_t> header;
  append_number(header, pixels.size.x);
  append_number(header, pixels.size.y);
  header.push_back(pixels.format == PixelFormat::bits_0_black ? 1 : 8);
  header.push_back(pixels.format == PixelFormat::rgb ? 2 : 0);
  header.resize(13);
  append_chunk(png, "IHDR", header);

  if (pixels.resolution.x > 0 && pixels.resolution.y > 0) {
    std::vector<uint8_t> per_metre;
    for (const int64_t per_inch : {pixels.resolution.x, pixels.resolution.y}) {
      append_number(per_metre, uint32_t((per_inch * 10'000 + 127) / 254));
    }
    per_metre.push_back(1);
    append_chunk(png, "pHYs", per_metre);
  }

  const auto used = size_t(row_bytes(pixels.format, pixels.size.x));
  std::vector<uint8_t> rows((1 + used) * pixels.size.y);  // Each starts with 0, for no filter.
  for (int y = 0; y < pixels.size.y; ++y) {
    std::copy_n(pixels.top_row + y * pixels.stride, used, rows.data() + (1 + used) * y + 1);
  }
  append_chunk(png, "IDAT", deflated(rows, 3));
  append_chunk(png, "IEND", {});
  return png;
}

FaxTiff::FaxTiff() : handle_(std::make_unique<TiffHandle>(&file_)) {}

FaxTiff::~FaxTiff() = default;

void FaxTiff::add(const PixelView& bits) {
  TIFF* const tiff = handle_->get();
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, uint32_t(bits.size.x));
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, uint32_t(bits.size.y));
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, uint32_t(bits.size.y));
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 1);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_CCITTFAX4);
  if (bits.resolution.x > 0 && bits.resolution.y > 0) {
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, double(bits.resolution.x));
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, double(bits.resolution.y));
  }
  Group4Encoder encoder(bits.size.x);
  for (int y = 0; y < bits.size.y; ++y) encoder.add_row(bits.top_row + y * bits.stride, false);
  std::vector<uint8_t> strip = encoder.finish();
  if (TIFFWriteRawStrip(tiff, 0, strip.data(), tmsize_t(strip.size())) < 0 ||
      TIFFWriteDirectory(tiff) == 0) {
    throw std::bad_alloc();
  }
}

}  // namespace recto
