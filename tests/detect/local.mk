check_PROGRAMS += tests/check-detect
TESTS += tests/check-detect
tests_check_detect_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_detect_LDADD = $(TEST_LDADD)
tests_check_detect_SOURCES = \
	tests/detect/detector_test.cpp \
	tests/detect/parts_test.cpp
