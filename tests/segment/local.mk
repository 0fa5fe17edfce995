check_PROGRAMS += tests/check-segment
TESTS += tests/check-segment
tests_check_segment_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_segment_LDADD = $(TEST_LDADD)
tests_check_segment_SOURCES = \
	tests/segment/lines_test.cpp \
	tests/segment/parts_test.cpp
