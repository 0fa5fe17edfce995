AC_PREREQ([2.69])
AC_INIT([Recto], [0.1.0], [], [recto])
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
AM_PROG_AR
LT_INIT([disable-static])
AC_LANG([C++])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

PKG_CHECK_MODULES([IMAGE], [lept >= 1.81 libtiff-4 libjpeg libpng zlib libdeflate])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
PKG_CHECK_MODULES([CHECK], [check])
PKG_CHECK_MODULES([PANGO], [pangocairo])

RECTO_SIMD

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
