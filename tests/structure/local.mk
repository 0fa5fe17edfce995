check_PROGRAMS += tests/check-structure
TESTS += tests/check-structure
tests_check_structure_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_structure_LDADD = $(TEST_LDADD)
tests_check_structure_SOURCES = \
	tests/structure/columns_test.cpp \
	tests/structure/order_test.cpp \
	tests/structure/roles_test.cpp \
	tests/structure/tables_test.cpp
