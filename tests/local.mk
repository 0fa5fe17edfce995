# One Check program for each folder of src/, reporting through TAP.
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = top_srcdir='$(abs_top_srcdir)'; \
	top_builddir='$(abs_top_builddir)'; export top_srcdir top_builddir;

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tests $(CHECK_CFLAGS) $(PANGO_CFLAGS)
TEST_LDADD = tests/libsupport.la libcore.la $(CHECK_LIBS)

check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/check.hpp tests/support/main.cpp
tests_libsupport_la_CPPFLAGS = $(TEST_CPPFLAGS)

include tests/support/local.mk
include tests/base/local.mk
include tests/kernels/local.mk
include tests/image/local.mk
include tests/prepare/local.mk
include tests/layout/local.mk
include tests/model/local.mk
include tests/network/local.mk
include tests/decode/local.mk
include tests/output/local.mk
include tests/engine/local.mk
include tests/api/local.mk
include tests/cli/local.mk
