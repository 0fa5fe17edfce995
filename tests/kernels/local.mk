check_PROGRAMS += tests/check-kernels
TESTS += tests/check-kernels tests/checkasm

tests_check_kernels_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_kernels_LDADD = $(TEST_LDADD)
tests_check_kernels_SOURCES = \
	tests/kernels/isa_test.cpp \
	tests/kernels/panels_test.cpp
