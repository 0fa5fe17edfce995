// Finds how a photographed page is bent, from the way that its lines and margins run.
#pragma once

#include <optional>
#include <span>

#include "base/mesh.hpp"
#include "detect/detected_line.hpp"
#include "segment/lines.hpp"

namespace recto {

// Judged by the lines of its ink alone, which is quick.
bool looks_bent(const SegmentedPage& page);

// The mesh from a picture of the page with level lines and upright margins, at `scale_percent` of
// its size, to the stored raster. None if the page is flat already. The `detected` lines are those
// of that raster.
std::optional<Mesh> flattening(const SegmentedPage& page, std::span<const DetectedLine> detected,
                               int scale_percent);

}  // namespace recto
