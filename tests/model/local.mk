check_PROGRAMS += tests/check-model
TESTS += tests/check-model
tests_check_model_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_model_LDADD = $(TEST_LDADD)
tests_check_model_SOURCES = \
	tests/model/model_test.cpp \
	tests/model/profile_test.cpp \
	tests/model/search_test.cpp
