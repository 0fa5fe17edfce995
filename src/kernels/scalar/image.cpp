// The image passes in plain C++. They define the answer that every other level must give.
#include "kernels/image_kernels.hpp"

namespace recto::scalar {

void install([[maybe_unused]] ImageKernels& kernels) {}

}  // namespace recto::scalar
