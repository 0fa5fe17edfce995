// What the network says of each cell of a picture. models/detector/export.py sets these scales.
#pragma once

#include <cstdint>

#include "kernels/network_kernels.hpp"

namespace recto {

// The channels of the map. All but `height` have their zero at activation_zero.
enum MapChannel : uint8_t {
  // The logit that the cell lies in the middle half of a line. The others hold only if it does.
  map_core,
  // From the cell's centre to the nearest point on the middle of the line.
  map_offset_x,
  map_offset_y,
  map_height,  // The logarithm of the line's height, from 4 pixels up.
  // The cosine and sine of twice the line's angle, which are the same either way along it.
  map_axis_x,
  map_axis_y,
  // Its product with a direction is the logit that the line reads that way.
  map_forward_x,
  map_forward_y,
  map_light,  // The logit that the letters are light on dark.
};

constexpr int map_logit_one = 8;
constexpr int map_offset_one = 96;  // An offset of one height.
constexpr int map_octave = 24;
constexpr int map_least_height = 4;

}  // namespace recto
