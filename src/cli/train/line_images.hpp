// The pixels of lines that were found through the public interface, which does not give them.
#pragma once

#include <recto/recto.h>

#include <string>
#include <vector>

namespace recto::cli {

// A PNG file for each line of `page`, level and dark on light. Empty for one that holds no pixel.
std::vector<std::string> line_images(const recto_image* image, const recto_page* page);

}  // namespace recto::cli
