// The ways in which a line reaches the recogniser: how it is printed, and how it is captured.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/plane.hpp"
#include "train/learn/random.hpp"
#include "train/render/canvas.hpp"
#include "train/render/marks.hpp"
#include "train/render/typeset.hpp"

namespace recto::train {

struct WornLine {
  Plane pixels;
  float aspect = 1;      // A pixel's width over its height.
  float resolution = 1;  // Under 1, it is then reduced to square pixels, this many for each row.
  float jpeg_chance = 0;
};

struct Wear {
  std::string_view name;
  uint32_t usual_weight;  // Its share of the lines, unless the user chooses.
  Ground ground;
  TypeSettings (*choose_type)(Random& random);
  WornLine (*apply)(Canvas& canvas, const TypeSettings& type, Random& random);
};

std::span<const Wear> kinds_of_wear();

}  // namespace recto::train
