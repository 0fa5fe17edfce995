// Kernels keep arrays of vectors in registers, which needs these at -O2 and -Os alike.
#pragma once

#define RECTO_INLINE [[gnu::always_inline, maybe_unused]] inline
#define RECTO_UNROLL _Pragma("GCC unroll 16")
