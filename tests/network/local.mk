check_PROGRAMS += tests/check-network
TESTS += tests/check-network
tests_check_network_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_network_LDADD = $(TEST_LDADD)
tests_check_network_SOURCES = \
	tests/network/network_test.cpp \
	tests/network/reference.cpp tests/network/reference.hpp \
	tests/network/strip_test.cpp
