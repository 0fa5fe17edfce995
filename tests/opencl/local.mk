EXTRA_DIST += tests/opencl/programs_test.py

if HAVE_OPENCL
OPENCL_TESTS = tests/check-opencl tests/opencl/programs_test.py
check_PROGRAMS += tests/check-opencl
TESTS += $(OPENCL_TESTS)
tests_check_opencl_CPPFLAGS = $(TEST_CPPFLAGS) $(OPENCL_CFLAGS)
tests_check_opencl_LDADD = $(TEST_LDADD) -ldl
tests_check_opencl_SOURCES = \
	tests/opencl/cache_test.cpp \
	tests/opencl/engine_test.cpp \
	tests/opencl/fixture.cpp tests/opencl/fixture.hpp \
	tests/opencl/interposer.cpp tests/opencl/interposer.hpp \
	tests/opencl/network_test.cpp \
	tests/opencl/passes_test.cpp \
	tests/opencl/source_test.cpp

# All that differs from a build without OpenCL, with no need to build the other tests.
# `all` would start a second make, which races this one for the libraries.
check-opencl: $(bin_PROGRAMS) tests/check-opencl$(EXEEXT)
	$(MAKE) $(AM_MAKEFLAGS) check-TESTS check_PROGRAMS= check_LTLIBRARIES= \
	  TESTS='$(OPENCL_TESTS) tests/cli/devices_test.py'

endif

clean-local:
	rm -rf tests/opencl/pocl-cache
