# RECTO_CXX20
# -----------
# Stops unless the compiler and its library have the parts of C++20 that Recto uses.
AC_DEFUN([RECTO_CXX20], [
  AC_CACHE_CHECK([whether $CXX supports C++20], [recto_cv_cxx20], [
    recto_saved_CXXFLAGS=$CXXFLAGS
    CXXFLAGS="-std=c++20 $CXXFLAGS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[
        #include <algorithm>
        #include <bit>
        #include <span>
        enum class Side { left };
        struct Pair { int a, b; bool operator==(const Pair&) const = default; };]], [[
        using enum Side;
        float one[] = {1};
        std::ranges::sort(one);
        static_assert(__cpp_lib_ranges > 0, "libc++ has all of ranges only since version 16");
        return Pair{.a = std::bit_cast<int>(std::span(one)[0]), .b = int(left)} == Pair{};]])],
      [recto_cv_cxx20=yes], [recto_cv_cxx20=no])
    CXXFLAGS=$recto_saved_CXXFLAGS])
  AS_IF([test "x$recto_cv_cxx20" = xno], [AC_MSG_ERROR([a C++20 compiler is needed: GCC 11, or Clang 14 with
libstdc++, or Clang 16 with libc++, or later.
  Debian, Ubuntu:  sudo apt-get install g++
  macOS:           xcode-select --install])])
])

# RECTO_ATOMICS
# -------------
# Some 32-bit CPUs leave 64-bit atomic operations to a library.
AC_DEFUN([RECTO_ATOMICS], [
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[long long counter;]],
                                  [[return int(__atomic_add_fetch(&counter, 1, __ATOMIC_SEQ_CST));]])],
                 [], [LIBS="$LIBS -latomic"])
])

# RECTO_OPENMP
# ------------
# Sets OPENMP_CPPFLAGS and OPENMP_LIBS, which are empty without --enable-openmp. Autoconf's own
# macro is on by default, and does not know the spelling that Apple's Clang needs. The library is
# named outright since Libtool links with -nostdlib, under which Clang leaves it out.
AC_DEFUN([RECTO_OPENMP], [
  AC_ARG_ENABLE([openmp], [AS_HELP_STRING([--enable-openmp], [take threads from OpenMP])],
                [], [enable_openmp=no])
  AS_IF([test "x$enable_openmp" = xyes], [
    AC_MSG_CHECKING([for $CXX option to support OpenMP])
    AC_COMPILE_IFELSE([AC_LANG_PROGRAM([], [[return __clang_major__;]])],
                      [OPENMP_LIBS=-lomp], [OPENMP_LIBS=-lgomp])
    recto_saved_CPPFLAGS=$CPPFLAGS
    recto_saved_LIBS=$LIBS
    LIBS="$OPENMP_LIBS $LIBS"
    for recto_flags in -fopenmp '-Xpreprocessor -fopenmp'; do
      CPPFLAGS="$recto_flags $recto_saved_CPPFLAGS"
      AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <omp.h>]], [[return omp_in_parallel() + _OPENMP;]])],
                     [OPENMP_CPPFLAGS=$recto_flags; break])
    done
    CPPFLAGS=$recto_saved_CPPFLAGS
    LIBS=$recto_saved_LIBS
    AC_MSG_RESULT([${OPENMP_CPPFLAGS:-none}])
    AS_IF([test -z "$OPENMP_CPPFLAGS"], [AC_MSG_ERROR([$CXX has no OpenMP; drop --enable-openmp, or:
  Debian, Ubuntu:  sudo apt-get install libomp-dev
  Homebrew:        brew install libomp])])])
  AC_SUBST([OPENMP_CPPFLAGS])
  AC_SUBST([OPENMP_LIBS])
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

# RECTO_PRECOMPILED_HEADER
# ------------------------
# Sets the conditional PRECOMPILE, and PRECOMPILE_CXXFLAGS for making the header.
AC_DEFUN([RECTO_PRECOMPILED_HEADER], [
  AC_ARG_ENABLE([precompiled-header],
                [AS_HELP_STRING([--disable-precompiled-header],
                                [parse the standard headers for every file, as ccache prefers])],
                [], [enable_precompiled_header=$GXX])
  AM_CONDITIONAL([PRECOMPILE], [test "x$enable_precompiled_header" = xyes])
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM([], [[return __clang_major__;]])],
                    [PRECOMPILE_CXXFLAGS=-fpch-instantiate-templates])
  AC_SUBST([PRECOMPILE_CXXFLAGS])
  AC_CONFIG_FILES([precompiled.hpp:src/precompiled.hpp])
])
