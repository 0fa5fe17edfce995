// All the kernels, for the level that includes this. See arithmetic.hpp for what it must define.
#pragma once

#include "train/kernels/simd/convolve.hpp"
#include "train/kernels/simd/multiply.hpp"
#include "train/kernels/simd/pointwise.hpp"

namespace recto::train {
namespace {

inline constexpr FloatKernels this_level{.multiply = multiply,
                                         .convolve = convolve,
                                         .convolve_back = convolve_back,
                                         .update_cells = update_cells,
                                         .update_cells_back = update_cells_back,
                                         .rectify = rectify,
                                         .rectify_back = rectify_back,
                                         .largest = largest,
                                         .softmax = softmax,
                                         .join_paths = join_paths,
                                         .adam = adam};

}  // namespace
}  // namespace recto::train
