// A scan that was taken out of a PDF, as an image that our own readers decode.
#pragma once

#include <optional>

#include "image/image.hpp"
#include "pdf/parser.hpp"

namespace recto::pdf {

// It has the resolution and orientation with which the page shows it. Nothing if the data is not
// what the PDF says it is.
std::optional<Image> image_of(const Scan& scan, const PageFrame& frame, const Limits& limits);

// From its pixels to default user space.
AffineMap to_user_space(const Scan& scan);

}  // namespace recto::pdf
