check_PROGRAMS += tests/check-output
TESTS += tests/check-output
tests_check_output_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_output_LDADD = $(TEST_LDADD)
tests_check_output_SOURCES = \
	tests/output/escape_test.cpp \
	tests/output/flow_test.cpp \
	tests/output/formats_test.cpp \
	tests/output/markup_properties_test.cpp \
	tests/output/pages.cpp tests/output/pages.hpp \
	tests/output/spaced_text_test.cpp \
	tests/output/tables_test.cpp \
	tests/output/pdf_test.cpp
