// Finds how a photographed page is bent, from the way that its lines and margins run.
#pragma once

#include <optional>

#include "base/mesh.hpp"
#include "segment/lines.hpp"

namespace recto {

// The mesh from a picture of the page with level lines and upright margins, at `scale_percent` of
// its size, to the stored raster. None if the page is flat already.
std::optional<Mesh> flattening(const SegmentedPage& page, int scale_percent);

}  // namespace recto
