// Image files of every kind, written by the codecs' own libraries.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace recto::test {

using FileData = std::vector<uint8_t>;

// Samples as a file stores them. What they mean is up to the file's options.
struct Picture {
  Point size;
  int channels = 1;
  int bits = 8;
  std::function<unsigned(int x, int y, int channel)> sample;

  // The samples of `count` channels from `first`, packed; 16 and 32 bits are big-endian.
  [[nodiscard]] FileData row(int y, int first, int count) const;
};

// Flat areas, edges and noise, with every channel different.
Picture patterned(Point size, int channels, int bits = 8);
// Gradients, which lossy compression keeps.
Picture smooth(Point size, int channels);

struct PngOptions {
  int filter = -1;  // 0 to 4 on every row, or libpng's choice.
  bool interlaced = false;
  std::vector<std::array<uint8_t, 4>> palette{};
  std::vector<uint16_t> transparent_colour{};
  int per_metre = 0;
  FileData exif{};
};
FileData png_file(const Picture& picture, const PngOptions& options = {});

struct JpegOptions {
  Point luma_sampling = {2, 2};
  bool progressive = false;
  bool transform = true;  // To YCbCr or YCCK.
  Point resolution{};
  FileData exif{};
};
FileData jpeg_file(const Picture& picture, const JpegOptions& options = {});

// The numbers are those of the TIFF tags.
struct TiffPage {
  Picture picture;
  int photometric = 1;
  int compression = 1;
  int rows_per_strip = 16;
  int tile_side = 0;
  bool planar = false;
  int extra_sample = -1;
  int orientation = 1;
  int subfile_type = 0;
  Point resolution{};
};
// `mode` is libtiff's: "wb" is big-endian, "w8" BigTIFF.
FileData tiff_file(const std::vector<TiffPage>& pages, const char* mode = "wl");

// `colours` are the palette, or the masks.
FileData bmp_file(Point size, int bits, int compression, const std::vector<uint32_t>& colours,
                  const FileData& pixels);

// `format` is one of Leptonica's IFF_ constants. Empty if it was built without that codec.
FileData through_leptonica(const Picture& picture, int format);

void append_little_endian(FileData& file, uint32_t value, int size = 4);

// A TIFF structure with one orientation tag.
FileData exif_with_orientation(int orientation);

// Named "test.img".
Image image_of(FileData file);
Raster decoded(const Image& image, int page = 0, const Limits& limits = {});
Raster decoded(FileData file);

}  // namespace recto::test
