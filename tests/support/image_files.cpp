#include "support/image_files.hpp"

#include <allheaders.h>
#include <png.h>
#include <tiffio.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdio>

#include <jpeglib.h>

#include "kernels/kernels.hpp"
#include "support/check.hpp"

namespace recto::test {
namespace {

// A nameless file for a library to write into.
class Scratch {
 public:
  Scratch() : file_(std::tmpfile(), std::fclose) { ck_assert(file_ != nullptr); }
  [[nodiscard]] FILE* get() const { return file_.get(); }
  [[nodiscard]] FileData contents() const {
    ck_assert(std::fseek(get(), 0, SEEK_END) == 0);
    FileData data(size_t(std::ftell(get())));
    ck_assert(pread(fileno(get()), data.data(), data.size(), 0) == ssize_t(data.size()));
    return data;
  }

 private:
  std::unique_ptr<FILE, int (*)(FILE*)> file_;
};

void set_png_colours(png_structp png, png_infop info, const PngOptions& options) {
  if (!options.palette.empty()) {
    std::vector<png_color> colours;
    FileData alphas;
    for (const auto& [red, green, blue, alpha] : options.palette) {
      colours.push_back({red, green, blue});
      alphas.push_back(alpha);
    }
    png_set_PLTE(png, info, colours.data(), int(colours.size()));
    while (!alphas.empty() && alphas.back() == 255) alphas.pop_back();
    if (!alphas.empty()) png_set_tRNS(png, info, alphas.data(), int(alphas.size()), nullptr);
  }
  if (const auto& clear = options.transparent_colour; !clear.empty()) {
    png_color_16 colour{0, clear.front(), clear[clear.size() / 2], clear.back(), clear.front()};
    png_set_tRNS(png, info, nullptr, 0, &colour);
  }
}

void set_tiff_tags(TIFF* tiff, const TiffPage& page) {
  const Picture& picture = page.picture;
  TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, page.subfile_type);
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, picture.size.x);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, picture.size.y);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, picture.bits);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, picture.channels);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
               page.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, page.compression);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, page.photometric);
  TIFFSetField(tiff, TIFFTAG_ORIENTATION, page.orientation);
  if (page.compression == COMPRESSION_JPEG) {
    TIFFSetField(tiff, TIFFTAG_JPEGQUALITY, 95);
    TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  } else if (page.photometric == PHOTOMETRIC_YCBCR) {
    TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
  }
  if (picture.bits == 32) TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  if (page.extra_sample >= 0) {
    const auto kind = uint16_t(page.extra_sample);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &kind);
  }
  if (page.photometric == PHOTOMETRIC_PALETTE) {  // From white down to black.
    std::vector<uint16_t> ramp(size_t{1} << picture.bits);
    for (size_t i = 0; i < ramp.size(); ++i) ramp[i] = 65535 - i * 65535 / (ramp.size() - 1);
    TIFFSetField(tiff, TIFFTAG_COLORMAP, ramp.data(), ramp.data(), ramp.data());
  }
  if (page.resolution.x != 0) {
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, double(page.resolution.x));
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, double(page.resolution.y));
  }
  if (page.tile_side == 0) {
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, page.rows_per_strip);
  } else {
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, page.tile_side);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, page.tile_side);
  }
}

void write_tiff_piece(TIFF* tiff, const TiffPage& page, const Box& box, int plane) {
  Picture piece = page.picture;
  piece.size = {box.width(), box.height()};
  piece.sample = [&](int x, int y, int channel) {
    return page.picture.sample(std::min(box.left + x, page.picture.size.x - 1),
                               std::min(box.top + y, page.picture.size.y - 1), channel);
  };
  FileData data;
  for (int y = 0; y < piece.size.y; ++y) {
    const FileData row = piece.row(y, plane, page.planar ? 1 : piece.channels);
    data.insert(data.end(), row.begin(), row.end());
  }
  const bool swapped = piece.bits >= 16 && std::endian::native == std::endian::little;
  for (auto at = data.begin(); swapped && at != data.end(); at += piece.bits / 8) {
    std::reverse(at, at + piece.bits / 8);
  }
  const auto size = tmsize_t(data.size());
  ck_assert(0 < (page.tile_side == 0
                     ? TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, box.top, plane),
                                             data.data(), size)
                     : TIFFWriteTile(tiff, data.data(), box.left, box.top, 0, plane)));
}

}  // namespace

FileData Picture::row(int y, int first, int count) const {
  FileData packed((size_t(size.x) * count * bits + 7) / 8);
  size_t at = 0;
  for (int i = 0; i < size.x * count; ++i) {
    const unsigned value = sample(i / count, y, first + i % count);
    for (int bit = bits - 1; bit >= 0; --bit, ++at)
      packed[at / 8] |= (value >> bit & 1) << (7 - at % 8);
  }
  return packed;
}

Picture patterned(Point size, int channels, int bits) {
  return {size, channels, bits, [=](int x, int y, int channel) {
            const bool noisy = (x / 23 + y / 5) % 3 == 0;
            const unsigned place = noisy ? x + y * 977 : x / 40 + y / 7 * 31;
            unsigned hash = (place * 4 + channel + 1) * 2654435761U;
            hash = (hash ^ hash >> 15) * 2246822519U;
            return hash >> (32 - bits);
          }};
}

Picture smooth(Point size, int channels) {
  return {size, channels, 8, [=](int x, int y, int channel) {
            const int along = channel % 2 == 0 ? 100 * x / size.x : 100 * y / size.y;
            return unsigned(channel < 2 ? 60 + along : 220 - along);
          }};
}

FileData png_file(const Picture& picture, const PngOptions& options) {
  constexpr std::array types = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA};
  const Scratch file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file.get());
  png_set_compression_buffer_size(png, 1000);  // Several data chunks.
  png_set_IHDR(png, info, picture.size.x, picture.size.y, picture.bits,
               options.palette.empty() ? types[picture.channels - 1] : PNG_COLOR_TYPE_PALETTE,
               int(options.interlaced), 0, 0);
  set_png_colours(png, info, options);
  if (options.filter >= 0) png_set_filter(png, 0, PNG_FILTER_NONE << options.filter);
  if (options.per_metre != 0) {
    png_set_pHYs(png, info, options.per_metre, options.per_metre, PNG_RESOLUTION_METER);
  }
  png_write_info(png, info);
  if (!options.exif.empty()) {
    png_write_chunk(png, reinterpret_cast<png_const_bytep>("eXIf"), options.exif.data(),
                    options.exif.size());
  }
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    for (int y = 0; y < picture.size.y; ++y) {
      png_write_row(png, picture.row(y, 0, picture.channels).data());
    }
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file.contents();
}

FileData jpeg_file(const Picture& picture, const JpegOptions& options) {
  const Scratch file;
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  jpeg_stdio_dest(&jpeg, file.get());
  jpeg.image_width = picture.size.x;
  jpeg.image_height = picture.size.y;
  jpeg.input_components = picture.channels;
  jpeg.in_color_space = picture.channels == 1   ? JCS_GRAYSCALE
                        : picture.channels == 3 ? JCS_RGB
                                                : JCS_CMYK;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 95, TRUE);
  if (!options.transform) jpeg_set_colorspace(&jpeg, jpeg.in_color_space);
  if (options.transform && picture.channels == 4) jpeg_set_colorspace(&jpeg, JCS_YCCK);
  jpeg.comp_info[0].h_samp_factor = options.luma_sampling.x;
  jpeg.comp_info[0].v_samp_factor = options.luma_sampling.y;
  if (options.progressive) jpeg_simple_progression(&jpeg);
  if (options.resolution.x != 0) {
    jpeg.density_unit = 1;
    jpeg.X_density = options.resolution.x;
    jpeg.Y_density = options.resolution.y;
  }
  jpeg_start_compress(&jpeg, TRUE);
  if (!options.exif.empty()) {
    FileData marker = options.exif;
    marker.insert(marker.begin(), {'E', 'x', 'i', 'f', 0, 0});
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, marker.data(), unsigned(marker.size()));
  }
  for (int y = 0; y < picture.size.y; ++y) {
    FileData samples = picture.row(y, 0, picture.channels);
    JSAMPROW row = samples.data();
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return file.contents();
}

FileData tiff_file(const std::vector<TiffPage>& pages, const char* mode) {
  const Scratch file;
  TIFF* const tiff = TIFFFdOpen(dup(fileno(file.get())), "test", mode);
  for (const TiffPage& page : pages) {
    set_tiff_tags(tiff, page);
    const Point size = page.picture.size;
    const bool tiled = page.tile_side != 0;
    const Point step =
        tiled ? Point{page.tile_side, page.tile_side} : Point{size.x, page.rows_per_strip};
    for (int plane = 0; plane < (page.planar ? page.picture.channels : 1); ++plane) {
      for (int y = 0; y < size.y; y += step.y) {
        const int bottom = tiled ? y + step.y : std::min(y + step.y, size.y);
        for (int x = 0; x < size.x; x += step.x) {
          write_tiff_piece(tiff, page, {x, y, x + step.x, bottom}, plane);
        }
      }
    }
    ck_assert(TIFFWriteDirectory(tiff) != 0);
  }
  TIFFClose(tiff);
  return file.contents();
}

FileData exif_with_orientation(int orientation) {
  return {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 18, 0, 3, 0, 0, 0, 1, 0, uint8_t(orientation),
          0,   0,   0, 0,  0, 0};
}

FileData through_leptonica(const Picture& picture, int format) {
  const FileData png = png_file(picture);
  PIX* pix = pixReadMem(png.data(), png.size());
  l_uint8* data = nullptr;
  size_t size = 0;
  if (format == IFF_WEBP) {
    pixWriteMemWebP(&data, &size, pix, 100, 1);
  } else if (format == IFF_JP2) {
    pixWriteMemJp2k(&data, &size, pix, 100, 5, 0, 0);
  } else {
    pixWriteMem(&data, &size, pix, format);
  }
  FileData file(data, data + size);
  lept_free(data);
  pixDestroy(&pix);
  return file;
}

void append_little_endian(FileData& file, uint32_t value, int size) {
  for (int i = 0; i < size; ++i) file.push_back(uint8_t(value >> 8 * i));
}

FileData bmp_file(Point size, int bits, int compression, const std::vector<uint32_t>& colours,
                  const FileData& pixels) {
  FileData file = {'B', 'M'};
  for (const int value : {0, 0, 54 + 4 * int(colours.size()), 40, size.x, size.y, 1 | bits << 16,
                          compression, 0, 0, 0, 0, 0}) {
    append_little_endian(file, uint32_t(value));
  }
  for (const uint32_t colour : colours) append_little_endian(file, colour);
  file.insert(file.end(), pixels.begin(), pixels.end());
  return file;
}

Image image_of(FileData file) { return {FileBytes::own(std::move(file)), "test.img"}; }

Raster decoded(const Image& image, int page, const Limits& limits) {
  return image.decode(page, kernels_for(best_isa()), limits, {});
}

Raster decoded(FileData file) { return decoded(image_of(std::move(file))); }

}  // namespace recto::test
