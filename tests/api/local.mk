check_PROGRAMS += tests/check-api
TESTS += tests/check-api
BUILD_TESTS += tests/api/abi_test.py tests/api/installed_test.py
tests_check_api_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_api_LDADD = libapi.la $(TEST_LDADD)
tests_check_api_SOURCES = \
	tests/api/job_test.cpp \
	tests/api/pdf_test.cpp \
	tests/api/public.hpp \
	tests/api/reading_test.cpp \
	tests/api/tree_test.cpp
