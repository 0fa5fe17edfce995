# One Check program for each folder of src/, reporting through TAP.
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh

# Tests that drive whole programs are in Python.
PY_LOG_DRIVER = $(LOG_DRIVER)
PY_LOG_COMPILER = $(SHELL) $(top_srcdir)/tests/support/run-python
EXTRA_DIST += tests/support/run-python tests/support/programs.py tests/support/tap.py

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tests $(CHECK_CFLAGS) $(PANGO_CFLAGS)
TEST_LDADD = tests/libsupport.la libcore.la $(CHECK_LIBS)

check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/check.hpp tests/support/main.cpp
tests_libsupport_la_CPPFLAGS = $(TEST_CPPFLAGS)

include tests/support/local.mk
include tests/base/local.mk
include tests/kernels/local.mk
include tests/image/local.mk
include tests/prepare/local.mk
include tests/segment/local.mk
include tests/model/local.mk
include tests/network/local.mk
include tests/detect/local.mk
include tests/decode/local.mk
include tests/structure/local.mk
include tests/output/local.mk
include tests/opencl/local.mk
include tests/engine/local.mk
include tests/train/local.mk
include tests/train/learn/local.mk
include tests/api/local.mk
include tests/cli/local.mk
include tests/libtesseract/local.mk
include tests/python/local.mk
include tests/golden/local.mk
include tests/reliability/local.mk
include tests/fuzz/local.mk
