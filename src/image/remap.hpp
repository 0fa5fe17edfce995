// Draws the flat picture of a mesh.
#pragma once

#include "base/deadline.hpp"
#include "base/mesh.hpp"
#include "base/plane.hpp"

namespace recto {

// Bicubic. Only the part of `source` that is `inside` is read, and its edge is repeated. A colour
// plane, which has half the size that the mesh and `inside` refer to, is `halved`.
Plane remapped(const Plane& source, const Box& inside, const Mesh& mesh, const Deadline& deadline,
               bool halved = false);

}  // namespace recto
