// Copies of a picture at half and at twice its size.
#pragma once

#include "image/raster.hpp"
#include "kernels/image_kernels.hpp"

namespace recto {

// Each pixel is the mean of four. An odd last row or column counts twice.
Raster halved(const ImageKernels& kernels, const Raster& picture);

// The top left corner of `box` has even coordinates.
Raster part_of(const Raster& picture, const Box& box);

Raster doubled(const ImageKernels& kernels, const Raster& picture);

}  // namespace recto
