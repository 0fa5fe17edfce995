#include "libtesseract/client_image.hpp"

#include <algorithm>
#include <cstdlib>

namespace recto::libtesseract {
namespace {

std::string netpbm_header(int width, int height, int pixel_bytes) {
  const std::string size = std::to_string(width) + ' ' + std::to_string(height);
  if (pixel_bytes == 0) return "P4\n" + size + '\n';
  if (pixel_bytes < 4) return (pixel_bytes == 1 ? "P5\n" : "P6\n") + size + "\n255\n";
  return "P7\nWIDTH " + std::to_string(width) + "\nHEIGHT " + std::to_string(height) +
         "\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n";
}

// Tesseract ignores the fourth byte, so clients pass screenshots in which it is only padding.
void make_opaque_if_invisible(std::string& file, size_t first_pixel) {
  for (size_t alpha = first_pixel + 3; alpha < file.size(); alpha += 4) {
    if (file[alpha] != 0) return;
  }
  for (size_t alpha = first_pixel + 3; alpha < file.size(); alpha += 4) file[alpha] = '\xFF';
}

}  // namespace

ClientImage::ClientImage(std::string file)
    : file_(std::move(file)), image_(Image::from_memory(file_.data(), file_.size())) {}

ClientImage ClientImage::from_pixels(const uint8_t* pixels, int width, int height, int pixel_bytes,
                                     int stride) {
  const int64_t row_bytes =
      pixel_bytes == 0 ? (width + int64_t{7}) / 8 : int64_t{width} * pixel_bytes;
  if (pixels == nullptr || width < 1 || height < 1 || pixel_bytes < 0 || pixel_bytes == 2 ||
      pixel_bytes > 4 || std::abs(int64_t{stride}) < row_bytes) {
    throw Error(RECTO_ERR_ARGUMENT,
                "SetImage: " + std::to_string(width) + " x " + std::to_string(height) +
                    " pixels of " + std::to_string(pixel_bytes) + " bytes, in rows of " +
                    std::to_string(stride) +
                    ", are no image; give pixels of 0, 1, 3 or 4 bytes and rows that hold them");
  }
  std::string file = netpbm_header(width, height, pixel_bytes);
  const size_t first_pixel = file.size();
  file.reserve(first_pixel + size_t(row_bytes * height));
  for (ptrdiff_t y = 0; y < height; ++y) {
    file.append(reinterpret_cast<const char*>(pixels + y * stride), size_t(row_bytes));
  }
  if (pixel_bytes == 4) make_opaque_if_invisible(file, first_pixel);
  if (pixel_bytes == 0) {  // In a PBM, 1 is black.
    for (size_t i = first_pixel; i < file.size(); ++i) file[i] = char(~file[i]);
  }
  return ClientImage(std::move(file));
}

ClientImage ClientImage::from_pix(PIX* pix) {
  l_uint8* bytes = nullptr;
  size_t size = 0;
  if (pix == nullptr || pixWriteMemSpix(&bytes, &size, pix) != 0) {
    throw Error(RECTO_ERR_ARGUMENT, "SetImage: there is no image; check that pixRead succeeded");
  }
  const std::unique_ptr<l_uint8, void (*)(void*)> owner(bytes, lept_free);
  std::string file(reinterpret_cast<const char*>(bytes), size);
  return ClientImage(std::move(file));
}

PIX* ClientImage::pix() {
  if (!pix_ && !file_.empty()) {
    pix_.reset(pixReadMem(reinterpret_cast<const l_uint8*>(file_.data()), file_.size()));
  }
  return pix_.get();
}

PixPtr cropped(PIX* pix, const Box& box) {
  BOX* part = boxCreate(box.left, box.top, box.right - box.left, box.bottom - box.top);
  PixPtr result(pixClipRectangle(pix, part, nullptr));
  boxDestroy(&part);
  return result;
}

}  // namespace recto::libtesseract
