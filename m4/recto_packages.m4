# RECTO_PACKAGE(PREFIX, MODULE, DEBIAN-PACKAGE, HOMEBREW-FORMULA)
# ---------------------------------------------------------------
# Adds a pkg-config MODULE to $PREFIX_modules. If it is missing, adds the packages that hold it to
# $PREFIX_debian and $PREFIX_homebrew instead, so that one message can name them all.
AC_DEFUN([RECTO_PACKAGE], [
  AC_MSG_CHECKING([for $2])
  PKG_CHECK_EXISTS([$2],
    [AC_MSG_RESULT([yes])
     $1_modules="$$1_modules $2"],
    [AC_MSG_RESULT([no])
     $1_debian="$$1_debian $3"
     $1_homebrew="$$1_homebrew $4"])
])
