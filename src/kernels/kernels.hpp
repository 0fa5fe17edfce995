// The table of kernels. Scalar code fills every slot and defines the right answer; each level
// overwrites what it does faster, and gives the same bits.
#pragma once

#include "kernels/colour_kernels.hpp"
#include "kernels/image_kernels.hpp"
#include "kernels/isa.hpp"
#include "kernels/network_kernels.hpp"

namespace recto {

struct Kernels {
  Isa isa = Isa::scalar;
  ColourKernels colour{};
  ImageKernels image{};
  NetworkKernels network{};
};

// `isa` is one of usable_isas().
Kernels kernels_for(Isa isa);

}  // namespace recto
