# RECTO_ISA_LEVEL(NAME, FLAGS, HEADER, STATEMENTS)
# ------------------------------------------------
# Builds the kernels of one level if they are wanted and STATEMENTS link with FLAGS. Sets the
# conditional HAVE_NAME, the macro RECTO_HAVE_NAME (0 or 1) and the variable NAME_CXXFLAGS. The
# probe has its flags in the order that make will.
AC_DEFUN([RECTO_ISA_LEVEL], [
  AC_ARG_ENABLE([$1], [AS_HELP_STRING([--disable-$1], [leave out the $1 kernels])])
  recto_have=0
  AS_IF([test "x$enable_$1" = xyes || test "x$enable_$1${enable_simd#yes}" = x], [
    AC_CACHE_CHECK([whether $CXX can build $1 kernels], [recto_cv_isa_$1], [
      recto_saved_CXXFLAGS=$CXXFLAGS
      CXXFLAGS="$ARCH_CXXFLAGS $2 $CXXFLAGS"
      AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <$3>
                                        signed char bytes[64];]], [[$4]])],
                     [recto_cv_isa_$1=yes], [recto_cv_isa_$1=no])
      CXXFLAGS=$recto_saved_CXXFLAGS])
    AS_IF([test "x$recto_cv_isa_$1" = xyes],
          [recto_have=1; recto_isas="$recto_isas $1"; ISA_FLAGS="${ISA_FLAGS}$1 $2;"],
          [test "x$enable_$1" = xyes],
          [AC_MSG_ERROR([$CXX cannot build $1 kernels for $host_cpu; drop --enable-$1])])])
  AC_DEFINE_UNQUOTED([RECTO_HAVE_]m4_toupper([$1]), [$recto_have],
                     [1 if the $1 kernels are built, otherwise 0.])
  AM_CONDITIONAL([HAVE_]m4_toupper([$1]), [test $recto_have = 1])
  AC_SUBST(m4_toupper([$1])[_CXXFLAGS], ["$2"])
])

# RECTO_SIMD
# ----------
# Chooses the instruction sets to build kernels for, and lists them in $recto_isas. No flag of
# theirs reaches CXXFLAGS. Each probe reads and writes a global, so that the instruction is emitted.
AC_DEFUN([RECTO_SIMD], [
  AC_ARG_ENABLE([simd], [AS_HELP_STRING([--disable-simd], [build the scalar kernels only])])
  recto_isas=scalar
  AC_SUBST([ISA_FLAGS], [])  dnl For the tests: "NAME FLAGS;" for each level that is built.
  RECTO_ISA_LEVEL([ssse3], [-mssse3], [tmmintrin.h],
    [__m128i* v = (__m128i*)bytes; *v = _mm_maddubs_epi16(*v, *v);])
  RECTO_ISA_LEVEL([avx2], [-mavx2], [immintrin.h],
    [__m256i* v = (__m256i*)bytes; *v = _mm256_maddubs_epi16(*v, *v);])
  RECTO_ISA_LEVEL([avxvnni], [-mavx2 -mavxvnni], [immintrin.h],
    [__m256i* v = (__m256i*)bytes; *v = _mm256_dpbusd_avx_epi32(*v, *v, *v);])
  RECTO_ISA_LEVEL([avx512], [-mavx512f -mavx512bw -mavx512vl], [immintrin.h],
    [__m512i* v = (__m512i*)bytes; *v = _mm512_maddubs_epi16(*v, *v);])
  RECTO_ISA_LEVEL([avx512vnni], [-mavx512f -mavx512bw -mavx512vl -mavx512vnni], [immintrin.h],
    [__m512i* v = (__m512i*)bytes; *v = _mm512_dpbusd_epi32(*v, *v, _mm512_abs_epi16(*v));])
  RECTO_ISA_LEVEL([neon], [], [arm_neon.h],
    [#ifdef __AARCH64EB__
     #error the kernels are little-endian
     #endif
     return vmaxvq_s8(vld1q_s8(bytes));])
  RECTO_ISA_LEVEL([neondot], [-march=armv8.2-a+dotprod], [arm_neon.h],
    [#ifdef __AARCH64EB__
     #error the kernels are little-endian
     #endif
     return vaddvq_s32(vdotq_s32(vdupq_n_s32(0), vld1q_s8(bytes), vld1q_s8(bytes)));])

  dnl With SIMDe the tests run the levels above AVX2 on CPUs that lack them.
  recto_simde=0
  AS_CASE(["$recto_isas "], [*" avx2 "*], [AC_PREPROC_IFELSE(
    [AC_LANG_SOURCE([[#if !__has_include(<simde/x86/avx512/dpbusd.h>)
                      #error SIMDe is missing or too old
                      #endif]])], [recto_simde=1])])
  AC_DEFINE_UNQUOTED([RECTO_HAVE_SIMDE], [$recto_simde], [1 if the tests use SIMDe, otherwise 0.])
  AM_CONDITIONAL([HAVE_SIMDE], [test $recto_simde = 1])
])
