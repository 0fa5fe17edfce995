// A client's image, which Recto reads and Leptonica's clients may ask to have back.
#pragma once

#include <recto/recto.hpp>

#include <cstdint>
#include <string>

#include "image/leptonica.hpp"

namespace recto::libtesseract {

class ClientImage {
 public:
  // As TessBaseAPISetImage() takes them.
  static ClientImage from_pixels(const uint8_t* pixels, int width, int height, int pixel_bytes,
                                 int stride);
  static ClientImage from_pix(PIX* pix);
  // A page of a file, which has no pix().
  explicit ClientImage(Image image) : image_(std::move(image)) {}

  [[nodiscard]] const Image& image() const { return image_; }
  // Decoded when it is first asked for.
  PIX* pix();

 private:
  explicit ClientImage(std::string file);

  std::string file_;  // In an uncompressed format that both libraries read.
  Image image_;
  PixPtr pix_;
};

// Null if `box` lies outside the image.
PixPtr cropped(PIX* pix, const Box& box);

}  // namespace recto::libtesseract
