// Copies of a picture at other sizes.
#pragma once

#include "image/raster.hpp"
#include "kernels/image_kernels.hpp"

namespace recto {

// Each pixel is the mean of `factor` x `factor`, or at the far edges, of those that are left.
Raster reduced(const ImageKernels& kernels, const Raster& picture, int factor);

// The top left corner of `box` has even coordinates.
Raster part_of(const Raster& picture, const Box& box);

Raster doubled(const ImageKernels& kernels, const Raster& picture);

}  // namespace recto
