// Tells a file's format from its first bytes. Its name is never trusted.
#pragma once

#include <cstdint>

#include "image/bytes.hpp"

namespace recto {

enum class ImageFormat : uint8_t { png, jpeg, tiff, bmp, pnm, gif, webp, jpeg_2000, spix, pixels };

bool is_pnm(Bytes file);

// Throws if it is none of these, saying what the file is instead where that can be told.
ImageFormat image_format_of(Bytes file);

}  // namespace recto
