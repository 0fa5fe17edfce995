# RECTO_OPENCL
# ------------
# Sets the conditional HAVE_OPENCL, OPENCL_CFLAGS and OPENCL_LIBS. Nothing goes into config.h or
# the common flags, so every other object is the same with and without --enable-opencl.
AC_DEFUN([RECTO_OPENCL], [
  AC_ARG_ENABLE([opencl], [AS_HELP_STRING([--enable-opencl], [run on GPUs too, through OpenCL])],
                [], [enable_opencl=no])
  AC_ARG_VAR([OPENCL_CFLAGS], [compiler flags that find the OpenCL headers])
  AC_ARG_VAR([OPENCL_LIBS], [linker flags for the OpenCL loader])
  AS_IF([test "x$enable_opencl" = xno], [OPENCL_CFLAGS= OPENCL_LIBS=], [
    AS_CASE([$host_os],
      [darwin*], [recto_opencl_header=OpenCL/opencl.h recto_opencl_libs='-framework OpenCL'],
      [recto_opencl_header=CL/cl.h recto_opencl_libs=-lOpenCL])
    OPENCL_LIBS=${OPENCL_LIBS:-$recto_opencl_libs}

    AC_MSG_CHECKING([for $recto_opencl_header and $OPENCL_LIBS])
    recto_saved_CPPFLAGS=$CPPFLAGS
    recto_saved_LIBS=$LIBS
    CPPFLAGS="$OPENCL_CFLAGS $CPPFLAGS"
    LIBS="$OPENCL_LIBS $LIBS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[
        #define CL_SILENCE_DEPRECATION
        #define CL_TARGET_OPENCL_VERSION 120
        #include <$recto_opencl_header>]], [[return clUnloadPlatformCompiler(0);]])],
      [enable_opencl=yes], [enable_opencl=no])
    CPPFLAGS=$recto_saved_CPPFLAGS
    LIBS=$recto_saved_LIBS
    AC_MSG_RESULT([$enable_opencl])
    AS_IF([test "x$enable_opencl" = xno], [AC_MSG_ERROR([OpenCL 1.2 is missing; drop --enable-opencl, or:
  Debian, Ubuntu:  sudo apt-get install ocl-icd-opencl-dev
  macOS:           xcode-select --install])])])
  AM_CONDITIONAL([HAVE_OPENCL], [test "x$enable_opencl" = xyes])
])
