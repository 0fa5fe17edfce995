// What each level puts into the table. A namespace here is a folder of src/kernels.
#pragma once

#include "kernels/image_kernels.hpp"
#include "kernels/network_kernels.hpp"

namespace recto {

namespace scalar {
void install(NetworkKernels& kernels);
}
namespace ssse3 {
void install(NetworkKernels& kernels);
}
namespace avx2 {
void install(NetworkKernels& kernels);
}
namespace avxvnni {
void install(NetworkKernels& kernels);
}
namespace avx512vnni {
void install(NetworkKernels& kernels);
}
namespace neon {
void install(NetworkKernels& kernels);
}
namespace neondot {
void install(NetworkKernels& kernels);
}

}  // namespace recto
