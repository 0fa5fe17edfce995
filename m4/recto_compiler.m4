# RECTO_CXX20
# -----------
# Stops unless the compiler and its library have the parts of C++20 that Recto uses.
AC_DEFUN([RECTO_CXX20], [
  AC_CACHE_CHECK([whether $CXX supports C++20], [recto_cv_cxx20], [
    recto_saved_CXXFLAGS=$CXXFLAGS
    CXXFLAGS="-std=c++20 $CXXFLAGS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[
        #include <bit>
        #include <span>
        enum class Side { left };
        struct Pair { int a, b; bool operator==(const Pair&) const = default; };]], [[
        using enum Side;
        const float one[] = {1};
        return Pair{.a = std::bit_cast<int>(std::span(one)[0]), .b = int(left)} == Pair{};]])],
      [recto_cv_cxx20=yes], [recto_cv_cxx20=no])
    CXXFLAGS=$recto_saved_CXXFLAGS])
  AS_IF([test "x$recto_cv_cxx20" = xno], [AC_MSG_ERROR([a C++20 compiler is needed: GCC 11 or Clang 14, or later.
  Debian, Ubuntu:  sudo apt-get install g++
  macOS:           xcode-select --install])])
])

# RECTO_OPENMP
# ------------
# Sets OPENMP_CXXFLAGS, which is empty without --enable-openmp. Autoconf's own macro is on by
# default, and does not know the spelling that Apple's Clang needs.
AC_DEFUN([RECTO_OPENMP], [
  AC_ARG_ENABLE([openmp], [AS_HELP_STRING([--enable-openmp], [take threads from OpenMP])],
                [], [enable_openmp=no])
  AS_IF([test "x$enable_openmp" = xyes], [
    AC_MSG_CHECKING([for $CXX option to support OpenMP])
    recto_saved_CXXFLAGS=$CXXFLAGS
    recto_saved_LIBS=$LIBS
    for recto_flags in -fopenmp '-Xpreprocessor -fopenmp'; do
      CXXFLAGS="$recto_saved_CXXFLAGS $recto_flags"
      AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <omp.h>]], [[return omp_in_parallel() + _OPENMP;]])],
                     [OPENMP_CXXFLAGS=$recto_flags; break])
      LIBS="$recto_saved_LIBS -lomp"
    done
    CXXFLAGS=$recto_saved_CXXFLAGS
    AC_MSG_RESULT([${OPENMP_CXXFLAGS:-none}])
    AS_IF([test -z "$OPENMP_CXXFLAGS"], [AC_MSG_ERROR([$CXX has no OpenMP; drop --enable-openmp, or:
  Debian, Ubuntu:  sudo apt-get install libomp-dev
  Homebrew:        brew install libomp])])])
  AC_SUBST([OPENMP_CXXFLAGS])
])

# RECTO_LINKER
# ------------
# Sets the conditional HAVE_VERSION_SCRIPT, and CXX_RUNTIME_LIBS for C programs that link statically.
AC_DEFUN([RECTO_LINKER], [
  AC_CACHE_CHECK([whether the linker takes a version script], [recto_cv_version_script], [
    recto_saved_LDFLAGS=$LDFLAGS
    LDFLAGS="$LDFLAGS -Wl,--version-script=conftest.map"
    echo 'V { global: *; };' > conftest.map
    AC_LINK_IFELSE([AC_LANG_PROGRAM([], [])],
                   [recto_cv_version_script=yes], [recto_cv_version_script=no])
    rm -f conftest.map
    LDFLAGS=$recto_saved_LDFLAGS])
  AM_CONDITIONAL([HAVE_VERSION_SCRIPT], [test "x$recto_cv_version_script" = xyes])

  AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <cstddef>]], [[return _LIBCPP_VERSION;]])],
                    [CXX_RUNTIME_LIBS='-lc++ -lm'], [CXX_RUNTIME_LIBS='-lstdc++ -lm'])
  AC_SUBST([CXX_RUNTIME_LIBS])
])
