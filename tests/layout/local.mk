check_PROGRAMS += tests/check-layout
TESTS += tests/check-layout
tests_check_layout_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_layout_LDADD = $(TEST_LDADD)
tests_check_layout_SOURCES = \
	tests/layout/columns_test.cpp \
	tests/layout/lines_test.cpp \
	tests/layout/parts_test.cpp \
	tests/layout/tables_test.cpp
