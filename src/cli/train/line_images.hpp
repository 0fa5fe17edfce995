// The pixels of lines that were found through the public interface, which does not give them.
#pragma once

#include <recto/recto.h>

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace recto::cli {

// A PNG file for each quadrilateral, level and dark on light. Empty for one that holds no pixel.
std::vector<std::string> line_images(const recto_image* image, size_t index, const recto_page* page,
                                     std::span<const std::array<recto_point, 4>> quads);

}  // namespace recto::cli
