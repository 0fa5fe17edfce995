// A picture -> the network's input. Each sample is taken relative to the mean and the contrast of
// its surroundings, so that faint print, and print in shadow, look like any other.
#pragma once

#include "detect/context.hpp"
#include "image/raster.hpp"
#include "kernels/grid.hpp"

namespace recto {

constexpr int map_cell = 4;  // Pixels to a side of the cells of the network's input and output.
constexpr int feature_count = 32;

// For each cell: 16 samples of luma, 4 of Cb and 4 of Cr, the three means, and the contrast.
// models/detector/network.py computes the same for training.
CellGrid features_of(const DetectorContext& context, const Raster& picture);

}  // namespace recto
