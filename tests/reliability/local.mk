# What must hold of the whole library, whatever it is given and whatever goes wrong.
check_PROGRAMS += tests/check-reliability
TESTS += tests/check-reliability
tests_check_reliability_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_reliability_LDADD = libapi.la $(TEST_LDADD)
tests_check_reliability_SOURCES = \
	tests/reliability/allocation_test.cpp \
	tests/reliability/awkward_test.cpp \
	tests/reliability/failing_heap.cpp tests/reliability/failing_heap.hpp \
	tests/reliability/progress_test.cpp \
	tests/reliability/properties_test.cpp

# A program of its own, so that little need be built for ThreadSanitizer.
check_PROGRAMS += tests/check-threads
TESTS += tests/check-threads
tests_check_threads_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_threads_LDADD = libapi.la $(TEST_LDADD)
tests_check_threads_SOURCES = tests/reliability/threads_test.cpp

TESTS += tests/reliability/includes_test.py
EXTRA_DIST += tests/reliability/includes_test.py
