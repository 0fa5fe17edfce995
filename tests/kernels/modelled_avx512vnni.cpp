#include "kernels/simde.hpp"

#define avx512vnni modelled_avx512vnni
#include "kernels/avx512vnni/kernels.cpp"  // NOLINT(bugprone-suspicious-include)
