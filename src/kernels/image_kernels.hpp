// The passes over pixels. Files built for one instruction set include this: keep it to plain
// declarations, with pointers and sizes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace recto {

struct ImageKernels {};

namespace scalar {
void install(ImageKernels& kernels);
}

}  // namespace recto
