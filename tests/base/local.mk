check_PROGRAMS += tests/check-base
TESTS += tests/check-base
tests_check_base_CPPFLAGS = $(TEST_CPPFLAGS) $(OPENMP_CPPFLAGS)
tests_check_base_CXXFLAGS = $(common_cxxflags)
tests_check_base_LDADD = $(TEST_LDADD)
tests_check_base_SOURCES = \
	tests/base/cpu_count_test.cpp \
	tests/base/thread_pool_test.cpp \
	tests/base/file_test.cpp \
	tests/base/text_file_test.cpp \
	tests/base/transform_test.cpp \
	tests/base/unicode_test.cpp
