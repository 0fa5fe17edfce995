# Apart from the other tests, since `make bench` and cross builds want it without their libraries.
check_PROGRAMS += tests/checkasm
tests_checkasm_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tests
tests_checkasm_LDADD = libkernels.la liberror.la
tests_checkasm_SOURCES = \
	tests/kernels/checkasm.cpp \
	tests/kernels/image_cases.cpp \
	tests/kernels/network_cases.cpp \
	tests/kernels/peak.cpp \
	tests/kernels/trial.cpp tests/kernels/trial.hpp

if HAVE_SIMDE
check_LTLIBRARIES += tests/libmodelled.la
tests_libmodelled_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tests
# The calling convention of 512-bit vectors does not matter, since none leaves its file.
tests_libmodelled_la_CXXFLAGS = $(common_cxxflags) $(AVX2_CXXFLAGS) -Wno-psabi
tests_libmodelled_la_SOURCES = \
	tests/kernels/modelled_avx512.cpp \
	tests/kernels/modelled_avx512vnni.cpp \
	tests/kernels/modelled_avxvnni.cpp \
	tests/kernels/simde.hpp
tests_checkasm_LDADD += tests/libmodelled.la
endif
