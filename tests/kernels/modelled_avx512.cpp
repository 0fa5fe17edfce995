#include "kernels/simde.hpp"

#define avx512 modelled_avx512
#include "kernels/avx512/kernels.cpp"  // NOLINT(bugprone-suspicious-include)
