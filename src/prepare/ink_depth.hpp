// Draws one line of a colour picture as black letters on white, whatever its colours and its light.
#pragma once

#include "base/mesh.hpp"
#include "image/raster.hpp"
#include "prepare/stage_context.hpp"

namespace recto {

// The rows of a ribbon: the flat picture of a line with what lies around it.
namespace ribbon {
constexpr int ascent = 24;
constexpr int top = 20;  // Of the capitals.
constexpr int baseline = top + ascent;
constexpr int height = baseline + top;
}  // namespace ribbon

enum class Lettering : uint8_t {
  solid,
  dotted,    // Its dots are merged.
  outlined,  // Only what an outline encloses is ink, as in a subtitle.
  mixed,     // Some words have the other polarity.
};

// `mesh` maps the ribbon to the raster, of which only the part `inside` is looked at. `light` says
// how likely the letters are to be lighter than their ground, in percent.
Plane black_on_white(const StageContext& context, const Raster& raster, const Box& inside,
                     const Mesh& mesh, int light, Lettering lettering);

}  // namespace recto
