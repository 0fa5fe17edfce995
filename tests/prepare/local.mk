check_PROGRAMS += tests/check-prepare
TESTS += tests/check-prepare
tests_check_prepare_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_prepare_LDADD = $(TEST_LDADD)
tests_check_prepare_SOURCES = \
	tests/prepare/light_test.cpp \
	tests/prepare/pixels_test.cpp \
	tests/prepare/print_test.cpp
