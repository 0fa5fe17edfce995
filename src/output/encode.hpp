// Pixels -> the bytes of an image file.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "image/compressed_page.hpp"

struct Pix;

namespace recto {

// The format is grey.
std::vector<uint8_t> encode_png(const PixelView& pixels);
std::vector<uint8_t> encode_png(Pix* pix);
std::vector<uint8_t> encode_jpeg(Pix* pix);

class Image;
class TiffHandle;

// A TIFF in fax Group 4 compression, with one strip a page.
class FaxTiff {
 public:
  FaxTiff();
  ~FaxTiff();

  // The format is bits_1_black.
  void add(const PixelView& bits, const std::string& description = {});
  // It is whole after each page.
  [[nodiscard]] std::span<const uint8_t> file() const { return file_; }

 private:
  std::vector<uint8_t> file_;
  std::unique_ptr<TiffHandle> handle_;
};

// For a PDF: the file's own bytes where they will serve, or else its pixels compressed anew.
CompressedPage compress_page(const Image& image, int page, const Limits& limits);

// A zlib stream. `level` runs from 1, the fastest, to 12.
std::vector<uint8_t> deflated(std::span<const uint8_t> bytes, int level);

}  // namespace recto
