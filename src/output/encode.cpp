#include "output/encode.hpp"

#include <libdeflate.h>

#include <cstring>
#include <new>

#include "base/memory.hpp"
#include "image/leptonica.hpp"
#include "image/tiff_handle.hpp"

namespace recto {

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

std::vector<uint8_t> encode_png(Pix* pix) {
  const LeptonicaSilence silence;
  uint8_t* data = nullptr;
  size_t size = 0;
  pixSetZlibCompression(pix, 1);
  if (pixWriteMemPng(&data, &size, pix, 0) != 0 || data == nullptr) throw std::bad_alloc();
  const std::unique_ptr<uint8_t, decltype(&lept_free)> owner(data, lept_free);
  return {data, data + size};
}

std::vector<uint8_t> encode_jpeg(Pix* pix) {
  constexpr int quality = 85;
  const LeptonicaSilence silence;
  uint8_t* data = nullptr;
  size_t size = 0;
  if (pixWriteMemJpeg(&data, &size, pix, quality, 0) != 0 || data == nullptr)
    throw std::bad_alloc();
  const std::unique_ptr<uint8_t, decltype(&lept_free)> owner(data, lept_free);
  return {data, data + size};
}

std::vector<uint8_t> encode_png(const PixelView& pixels) {
  const LeptonicaSilence silence;
  const PixPtr pix{pixCreate(pixels.size.x, pixels.size.y, 8)};
  if (!pix) throw std::bad_alloc();
  for (ptrdiff_t y = 0; y < pixels.size.y; ++y) {
    std::memcpy(pixGetData(pix.get()) + y * pixGetWpl(pix.get()),
                pixels.top_row + y * pixels.stride, size_t(pixels.size.x));
  }
  pixEndianByteSwap(pix.get());
  pixSetResolution(pix.get(), pixels.resolution.x, pixels.resolution.y);
  return encode_png(pix.get());
}

FaxTiff::FaxTiff() : handle_(std::make_unique<TiffHandle>(&file_)) {}

FaxTiff::~FaxTiff() = default;

void FaxTiff::add(const PixelView& bits, const std::string& description) {
  TIFF* const tiff = *handle_;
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
  if (!description.empty()) TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, description.c_str());
  for (int y = 0; y < bits.size.y; ++y) {
    // The fax codec does not change the row.
    auto* const row = const_cast<uint8_t*>(bits.top_row + y * bits.stride);
    if (TIFFWriteScanline(tiff, row, y, 0) < 0) throw std::bad_alloc();
  }
  if (TIFFWriteDirectory(tiff) == 0) throw std::bad_alloc();
}

}  // namespace recto
