AC_PREREQ([2.69])
AC_INIT([Recto], [0.2.0], [], [recto])
AC_CONFIG_SRCDIR([src/base/error.hpp])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects dist-xz tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_AWK
AC_PROG_LN_S
AM_PROG_AR
LT_INIT
AM_CONDITIONAL([BUILD_SHARED], [test "x$enable_shared" = xyes])
AS_IF([test "x$enable_shared" = xyes], [loads_modules=1], [loads_modules=0])
AC_DEFINE_UNQUOTED([RECTO_LOADS_MODULES], [$loads_modules], [0 if the modules are linked in.])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([iconv_open], [iconv])
AC_LANG([C++])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

RECTO_CXX20
RECTO_NATIVE
RECTO_BASELINE
RECTO_ATOMICS
RECTO_OPENMP
RECTO_OPENCL
RECTO_LINKER
RECTO_PRECOMPILED_HEADER

dnl A flag, since not every source file includes config.h.
AC_CHECK_SIZEOF([off_t])
AS_IF([test "$ac_cv_sizeof_off_t" -lt 8], [LARGE_FILE_CPPFLAGS=-D_FILE_OFFSET_BITS=64])
AC_SUBST([LARGE_FILE_CPPFLAGS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])],
              [], [enable_werror=no])
AS_IF([test "x$enable_werror" = xyes], [WARNING_CXXFLAGS=-Werror])
dnl GCC remarks on how 32-bit CPUs pass vectors and pairs, none of which leaves the library.
AS_CASE([$host_cpu], [i?86 | arm | armv*], [WARNING_CXXFLAGS="$WARNING_CXXFLAGS -Wno-psabi"])
AC_SUBST([WARNING_CXXFLAGS])

AC_ARG_WITH([tessdata],
            [AS_HELP_STRING([--with-tessdata=DIR], [look for models in DIR before the usual places])],
            [], [with_tessdata=no])
AS_CASE([$with_tessdata],
        [no], [],
        [/*], [AC_DEFINE_UNQUOTED([RECTO_TESSDATA], ["$with_tessdata"], [A folder of models.])],
        [AC_MSG_ERROR([--with-tessdata needs an absolute path])])

AC_ARG_WITH([pdfium],
            [AS_HELP_STRING([--with-pdfium=FILE],
                            [draw PDF pages with this libpdfium where Poppler is missing])],
            [], [with_pdfium=no])
AS_CASE([$with_pdfium],
        [no], [],
        [yes], [AC_MSG_ERROR([--with-pdfium needs the path of libpdfium])],
        [AC_SUBST([PDFIUM_LIBS], [$with_pdfium])])
AM_CONDITIONAL([WITH_PDFIUM], [test "x$with_pdfium" != xno])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config's macros are missing; install pkgconf])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing. Install it with:
  Debian, Ubuntu:  sudo apt-get install pkgconf
  Homebrew:        brew install pkgconf])])

RECTO_PACKAGE([library], [lept >= 1.81], [libleptonica-dev], [leptonica])
RECTO_PACKAGE([library], [libtiff-4 >= 4.5], [libtiff-dev], [libtiff])
RECTO_PACKAGE([library], [libjpeg], [libjpeg-dev], [jpeg-turbo])
RECTO_PACKAGE([library], [libpng >= 1.6], [libpng-dev], [libpng])
RECTO_PACKAGE([library], [zlib], [zlib1g-dev], [zlib])
RECTO_PACKAGE([library], [libdeflate], [libdeflate-dev], [libdeflate])
RECTO_PACKAGE([library], [libwebp], [libwebp-dev], [webp])
RECTO_PACKAGE([library], [libopenjp2 >= 2.3], [libopenjp2-7-dev], [openjpeg])
image_modules=$library_modules
dnl giflib has no pkg-config file of its own, and Homebrew may be off the compiler's paths.
AS_IF([giflib=`brew --prefix giflib 2>/dev/null`],
      [CPPFLAGS="$CPPFLAGS -I$giflib/include" LDFLAGS="$LDFLAGS -L$giflib/lib"])
AC_CHECK_LIB([gif], [DGifExtensionToGCB], [GIF_LIBS=-lgif],
             [library_debian="$library_debian libgif-dev" library_homebrew="$library_homebrew giflib"])
AC_SUBST([GIF_LIBS])
RECTO_PACKAGE([library], [libutf8proc], [libutf8proc-dev], [utf8proc])
RECTO_PACKAGE([train], [fribidi >= 1.0], [libfribidi-dev], [fribidi])
RECTO_PACKAGE([train], [expat], [libexpat1-dev], [expat])
RECTO_PACKAGE([train], [freetype2], [libfreetype-dev], [freetype])
RECTO_PACKAGE([train], [harfbuzz >= 3.0], [libharfbuzz-dev], [harfbuzz])
RECTO_PACKAGE([train], [fontconfig], [libfontconfig-dev], [fontconfig])
RECTO_PACKAGE([loaded], [libqpdf >= 11.3], [libqpdf-dev], [qpdf])
RECTO_PACKAGE([loaded], [libheif >= 1.15], [libheif-dev], [libheif])
RECTO_PACKAGE([loaded], [libjxl >= 0.7], [libjxl-dev], [jpeg-xl])
RECTO_PACKAGE([loaded], [xlsxwriter], [libxlsxwriter-dev], [libxlsxwriter])
AS_IF([test -n "$library_debian$train_debian$loaded_debian"],
      [AC_MSG_ERROR([libraries are missing. Install them with:
  Debian, Ubuntu:  sudo apt-get install$library_debian$train_debian$loaded_debian
  Homebrew:        brew install$library_homebrew$train_homebrew$loaded_homebrew])])
PKG_CHECK_MODULES([TRAIN], [$train_modules])
PKG_CHECK_MODULES([IMAGE], [$image_modules])
IMAGE_LIBS="$IMAGE_LIBS $GIF_LIBS"
PKG_CHECK_MODULES([LEPTONICA], [lept])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
PKG_CHECK_MODULES([QPDF], [libqpdf])
PKG_CHECK_MODULES([HEIF], [libheif])
PKG_CHECK_MODULES([JXL], [libjxl])
PKG_CHECK_MODULES([XLSX], [xlsxwriter])
AS_IF([test "x$enable_shared" = xno], [library_modules="$library_modules$loaded_modules"])
AC_SUBST([RECTO_MODULES], [$library_modules])

RECTO_PACKAGE([tests], [check], [check], [check])
RECTO_PACKAGE([tests], [pangocairo], [libpango1.0-dev], [pango])
AS_IF([test -z "$tests_debian"],
      [PKG_CHECK_MODULES([CHECK], [check])
       PKG_CHECK_MODULES([PANGO], [pangocairo])],
      [TESTS_REMEDY="apt-get install$tests_debian, or brew install$tests_homebrew"])
AM_CONDITIONAL([HAVE_TEST_LIBRARIES], [test -z "$tests_debian"])
AC_SUBST([TESTS_REMEDY])

RECTO_SIMD

AC_CONFIG_FILES([Makefile src/api/recto.pc])
AC_OUTPUT

AS_IF([test -z "$TESTS_REMEDY"], [tests_summary=yes], [tests_summary="no; $TESTS_REMEDY"])
AS_IF([test -z "$recto_raised"], [cpus_summary="every $host_cpu CPU that the compiler builds for"],
      [cpus_summary="only CPUs with $recto_raised"])
AC_MSG_NOTICE([Recto $PACKAGE_VERSION is ready to be built with make.

  Prefix:      $prefix
  Compiler:    $CXX $ARCH_CXXFLAGS $CXXFLAGS $WARNING_CXXFLAGS
  Runs on:     $cpus_summary
  Kernels:     $recto_isas
  Libraries:   shared $enable_shared, static $enable_static
  OpenMP:      $enable_openmp
  OpenCL:      $enable_opencl
  make check:  $tests_summary
])
