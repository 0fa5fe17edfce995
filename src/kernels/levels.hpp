// What each level puts into the table. A namespace here is a folder of src/kernels.
//
// The linker keeps one copy of each inline function or template, and may choose the one that was
// compiled for the highest level. So a level's file includes only intrinsics and plain
// declarations, and everything that it defines, but for install(), is in an unnamed namespace.
#pragma once

#include "kernels/colour_kernels.hpp"
#include "kernels/image_kernels.hpp"
#include "kernels/network_kernels.hpp"

namespace recto {

struct KernelTables {
  ColourKernels colour;
  ImageKernels image;
  NetworkKernels network;
};

namespace scalar {
void install(NetworkKernels& kernels);
}
namespace ssse3 {
void install(KernelTables& kernels);
}
namespace avx2 {
void install(KernelTables& kernels);
}
namespace avxvnni {
void install(KernelTables& kernels);
}
namespace avx512 {
void install(KernelTables& kernels);
}
namespace avx512vnni {
void install(KernelTables& kernels);
}
namespace neon {
void install(KernelTables& kernels);
}
namespace neondot {
void install(KernelTables& kernels);
}

}  // namespace recto
