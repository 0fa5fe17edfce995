#include "kernels/kernels.hpp"

namespace recto {

Kernels kernels_for(Isa isa) {
  Kernels kernels{.isa = isa};
  scalar::install(kernels.colour);
  scalar::install(kernels.image);
  return kernels;
}

}  // namespace recto
