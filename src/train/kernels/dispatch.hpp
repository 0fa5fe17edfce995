// Which float kernels run at each level.
#pragma once

#include "kernels/isa.hpp"
#include "train/kernels/table.hpp"

namespace recto::train {

// `isa` is one of usable_isas(). A level without fused multiply-adds gets the scalar kernels.
FloatKernels float_kernels_for(Isa isa);

}  // namespace recto::train
