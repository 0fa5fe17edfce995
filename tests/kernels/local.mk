check_PROGRAMS += tests/check-kernels tests/checkasm
TESTS += tests/check-kernels tests/checkasm tests/kernels/isa-objects.sh
EXTRA_DIST += tests/kernels/isa-objects.sh
AM_TESTS_ENVIRONMENT += CXX='$(CXX)' NM='$(NM)' isa_flags='$(ISA_FLAGS)'; export CXX NM isa_flags;

tests_check_kernels_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_kernels_LDADD = $(TEST_LDADD)
tests_check_kernels_SOURCES = \
	tests/kernels/isa_test.cpp \
	tests/kernels/panels_test.cpp

tests_checkasm_CPPFLAGS = $(TEST_CPPFLAGS)
tests_checkasm_LDADD = libkernels.la
tests_checkasm_SOURCES = \
	tests/kernels/checkasm.cpp \
	tests/kernels/image_cases.cpp \
	tests/kernels/network_cases.cpp \
	tests/kernels/peak.cpp \
	tests/kernels/trial.cpp tests/kernels/trial.hpp

if HAVE_SIMDE
check_LTLIBRARIES += tests/libmodelled.la
tests_libmodelled_la_CPPFLAGS = $(TEST_CPPFLAGS)
# The calling convention of 512-bit vectors does not matter, since none leaves its file.
tests_libmodelled_la_CXXFLAGS = $(AM_CXXFLAGS) $(AVX2_CXXFLAGS) -Wno-psabi
tests_libmodelled_la_SOURCES = \
	tests/kernels/modelled_avx512vnni.cpp \
	tests/kernels/modelled_avxvnni.cpp \
	tests/kernels/simde.hpp
tests_checkasm_LDADD += tests/libmodelled.la
endif
