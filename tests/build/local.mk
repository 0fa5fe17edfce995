# Tests of the build itself.
BUILD_TESTS = tests/build/configure_test.py tests/build/objects.sh tests/build/packages_test.py \
	tests/build/score_pages_test.py
TESTS += $(BUILD_TESTS)
EXTRA_DIST += $(BUILD_TESTS) tests/build/stand-in-compiler tests/build/cross_pages.py
AM_TESTS_ENVIRONMENT += export NM='$(NM)' OBJDUMP='$(OBJDUMP)' host_cpu='$(host_cpu)' \
	native='$(enable_native)' isa_flags='$(ISA_FLAGS)';

# For cross builds, which lack the libraries of `make check`. It inspects what has been built.
.PHONY: check-objects
check-objects:
	@$(AM_TESTS_ENVIRONMENT) $(SHELL) $(top_srcdir)/tests/build/objects.sh
