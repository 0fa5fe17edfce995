// Draws a picture through a map, with bicubic samples.
#pragma once

#include "base/mesh.hpp"
#include "base/plane.hpp"
#include "prepare/stage_context.hpp"

namespace recto {

// The `window` of the mesh's flat picture. Only the part of `source` that is `inside` is read, and
// its edge is repeated. A colour plane, which has half the size that the mesh and `inside` refer
// to, is `halved`.
Plane remapped(const StageContext& context, const Plane& source, const Box& inside,
               const Mesh& mesh, const Box& window, bool halved = false);

// The image of `source` under `map`, in a frame of `size`. What lies outside it becomes
// `background`.
Plane warped(const StageContext& context, const Plane& source, const Transform& map, Point size,
             uint8_t background);

}  // namespace recto
