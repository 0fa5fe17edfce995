// Copies of a picture at other sizes.
#pragma once

#include "image/raster.hpp"
#include "kernels/image_kernels.hpp"

namespace recto {

// The part in `box`, whose top left corner has even coordinates. Each pixel is the mean of `factor`
// x `factor`, or at the far edges, of those that are left.
Raster reduced(const ImageKernels& kernels, const Raster& picture, const Box& box, int factor);

Raster doubled(const ImageKernels& kernels, const Raster& picture);

}  // namespace recto
