// The definition of tanh. Files built for one instruction set include this.
#pragma once

#include <cstdint>

namespace recto {

// tanh on [0, 4) as eight parabolas, each a minimax fit: the error is at most 0.0013, and the ends
// are exactly 0 and 1. The variable is the argument's low 13 bits read as Q15, so it runs from 0 to
// 1 in even pieces and from -1 to 0 in odd ones.
constexpr int16_t tanh_constant[8] = {0, 24951, 24970, 31581, 31593, 32605, 32606, 32767};
constexpr int16_t tanh_linear[8] = {16868, 6761, 6633, 1020, 1089, 139, 152, 50};
constexpr int16_t tanh_square[8] = {-1685, -3042, -1956, -893, -356, -135, -50, -9};

}  // namespace recto
