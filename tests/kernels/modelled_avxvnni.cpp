#include "kernels/simde.hpp"

#define avxvnni modelled_avxvnni
#include "kernels/avxvnni/kernels.cpp"  // NOLINT(bugprone-suspicious-include)
