# RECTO_SIMD
# ----------
# Chooses the instruction sets to build kernels for.
AC_DEFUN([RECTO_SIMD], [])
