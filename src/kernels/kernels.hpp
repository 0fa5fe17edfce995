// The table of kernels. Scalar code fills every slot and defines the right answer; each level
// overwrites what it does faster, and gives the same bits.
#pragma once

#include "kernels/isa.hpp"
#include "kernels/levels.hpp"

namespace recto {

struct Kernels : KernelTables {
  Isa isa;
};

// `isa` is one of usable_isas().
Kernels kernels_for(Isa isa);

}  // namespace recto
