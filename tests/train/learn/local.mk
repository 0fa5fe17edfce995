check_PROGRAMS += tests/check-learn
TESTS += tests/check-learn
tests_check_learn_CPPFLAGS = $(TEST_CPPFLAGS)
# The wide vectors of modelled.cpp never leave it.
tests_check_learn_CXXFLAGS = $(AM_CXXFLAGS) -Wno-psabi
tests_check_learn_LDADD = tests/libsupport.la libtrain.la $(CHECK_LIBS)
tests_check_learn_SOURCES = \
	tests/train/learn/checkpoint_test.cpp \
	tests/train/learn/batches_test.cpp \
	tests/train/learn/gradient_test.cpp \
	tests/train/learn/kernels_test.cpp \
	tests/train/learn/modelled.cpp tests/train/learn/modelled.hpp \
	tests/train/learn/small_network.cpp tests/train/learn/small_network.hpp
EXTRA_DIST += tests/train/learn/release-0.1.0
