#include <cstdint>

#include "api/boundary.hpp"
#include "api/objects.hpp"
#include "pdf/document.hpp"

using namespace recto;
using namespace recto::api;

recto_status recto_image_open(const char* path, recto_image** image, recto_error** error) {
  return recto_image_open_with_password(path, "", image, error);
}

recto_status recto_image_from_memory(const void* bytes, size_t size, const char* name,
                                     recto_image** image, recto_error** error) {
  return recto_image_from_memory_with_password(bytes, size, name, "", image, error);
}

recto_status recto_image_open_with_password(const char* path, const char* password,
                                            recto_image** image, recto_error** error) {
  return create(image, error, [&] {
    const std::string name(required_text(path));
    return new recto_image{pdf::open_image(InputFile::open(name), name, required_text(password))};
  });
}

recto_status recto_image_from_memory_with_password(const void* bytes, size_t size, const char* name,
                                                   const char* password, recto_image** image,
                                                   recto_error** error) {
  return create(image, error, [&] {
    const auto* const first = static_cast<const uint8_t*>(bytes);
    if (size > 0) required(first);
    return new recto_image{pdf::open_image(FileBytes::own({first, first + size}),
                                           name != nullptr ? name : "image",
                                           required_text(password))};
  });
}

recto_status recto_image_from_pixels(const void* top_row, int32_t width, int32_t height,
                                     ptrdiff_t stride, recto_pixel_format format,
                                     int32_t resolution, recto_image** image, recto_error** error) {
  return create(image, error, [&] {
    require(resolution >= 0);
    using enum PixelFormat;
    const PixelView pixels{
        .top_row = &required(static_cast<const uint8_t*>(top_row)),
        .size = {width, height},
        .stride = stride,
        .format = choose(format, {grey, rgb, bgr, rgba, bgra, bits_0_black, bits_1_black}),
        .resolution = {resolution, resolution}};
    // The caller holds this much already. The engine applies its limit when the page is read.
    const Limits unlimited{.page_pixels = INT64_MAX, .page_bytes = INT64_MAX};
    return new recto_image{Image::from_pixels(pixels, unlimited)};
  });
}

recto_status recto_image_relabel(const recto_image* original, const char* name,
                                 const recto_point* resolution, int orientation,
                                 recto_image** image, recto_error** error) {
  return create(image, error, [&] {
    const auto [x, y] = required(resolution);
    require(x >= 0 && y >= 0 && (x == 0) == (y == 0) && orientation >= 1 && orientation <= 8);
    return new recto_image{
        required(original).image.relabelled(required_text(name), {x, y}, orientation)};
  });
}

void recto_image_free(recto_image* image) { delete image; }

size_t recto_image_page_count(const recto_image* image) {
  return image != nullptr ? size_t(image->image.page_count()) : 0;
}
