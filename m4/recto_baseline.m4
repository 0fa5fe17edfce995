# RECTO_NATIVE
# ------------
# Sets ARCH_CXXFLAGS, which holds the flags that choose a CPU for all code. They come before the
# flags of each level of kernels, and CXXFLAGS come after. On Arm a level is itself an -march, and
# the last one wins, so the user's is moved here.
AC_DEFUN([RECTO_NATIVE], [
  AC_ARG_ENABLE([native],
                [AS_HELP_STRING([--enable-native], [build for this machine's CPU and no other])],
                [], [enable_native=no])
  ARCH_CXXFLAGS=
  AS_CASE(["$host_cpu $CXXFLAGS"], [aarch64*-march=* | arm64*-march=*], [
    recto_others=
    for recto_flag in $CXXFLAGS; do
      AS_CASE([$recto_flag], [-march=*], [ARCH_CXXFLAGS=$recto_flag],
              [recto_others="$recto_others $recto_flag"])
    done
    CXXFLAGS=$recto_others])
  AS_IF([test "x$enable_native" = xyes], [
    AS_IF([test "x$cross_compiling" = xyes],
          [AC_MSG_ERROR([a cross build is not for this machine; drop --enable-native])])
    AC_MSG_CHECKING([for $CXX option to build for this CPU])
    recto_saved_CXXFLAGS=$CXXFLAGS
    for recto_flag in -march=native -mcpu=native none; do
      CXXFLAGS="-Werror $recto_flag $recto_saved_CXXFLAGS"
      AC_COMPILE_IFELSE([AC_LANG_PROGRAM([], [])], [break])
    done
    CXXFLAGS=$recto_saved_CXXFLAGS
    AC_MSG_RESULT([$recto_flag])
    AS_IF([test "$recto_flag" = none],
          [AC_MSG_ERROR([$CXX cannot tell what CPU this is; drop --enable-native])])
    ARCH_CXXFLAGS=$recto_flag])
  AC_SUBST([ARCH_CXXFLAGS])
  AC_SUBST([enable_native])
])

# RECTO_BASELINE
# --------------
# Warns if the user's flags allow instructions that the compiler would not use by itself. The
# compiler's default is the distribution's promise, and its macros tell what a flag really enables.
AC_DEFUN([RECTO_BASELINE], [
  recto_extensions() {
    "$[]@" -dM -E -x c++ /dev/null 2>&AS_MESSAGE_LOG_FD | sed 's/^.define //; s/ 1$//; s/ /=/' |
      $EGREP -e '^__(MMX|S?SSE@<:@0-9A_@:>@*|AVX.*|FMA4?|F16C|BMI2?|POPCNT|LZCNT|MOVBE)__$' \
        -e '^__ARM_(ARCH=.*|NEON|FEATURE_(ATOMICS|CRC32|DOTPROD|FMA|IDIV|QRDMX|SVE))$' \
        -e '^(__ARCH__=.*|__VX__|__ALTIVEC__|_ARCH_PWR@<:@0-9@:>@*|__riscv_vector)$'
  }
  AC_MSG_CHECKING([what the flags add to the baseline])
  recto_plain=
  for recto_flag in $CXX $CPPFLAGS $CXXFLAGS; do
    AS_CASE([$recto_flag],
            [-m32 | -m64 | -mx32 | -mabi=* | -mfloat-abi=* | -m*-version-min=* | @<:@!-@:>@* | -@<:@!m@:>@*],
            [recto_plain="$recto_plain $recto_flag"])
  done
  recto_extensions $recto_plain >conftest.base
  recto_raised=`recto_extensions $CXX $CPPFLAGS $ARCH_CXXFLAGS $CXXFLAGS |
    $FGREP -vxf conftest.base | sed 's/^_*//; s/_*$//' | sort`
  recto_raised=`echo $recto_raised`
  rm -f conftest.base
  AC_MSG_RESULT([${recto_raised:-nothing}])
  AS_IF([test -n "$recto_raised" && test "x$enable_native" != xyes],
        [AC_MSG_WARN([the flags raise the baseline, so Recto will crash on a CPU without:
  $recto_raised
Drop -march and its like: the fastest kernels are chosen at run time anyway.])])
])
