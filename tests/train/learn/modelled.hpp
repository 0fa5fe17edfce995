// The kernels with the vectors and tiles of AVX-512, in instructions that any CPU has.
#pragma once

#include "train/kernels/table.hpp"

namespace recto::test {

train::FloatKernels modelled_avx512_kernels();

}  // namespace recto::test
