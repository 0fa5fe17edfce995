check_PROGRAMS += tests/check-decode
TESTS += tests/check-decode
tests_check_decode_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_decode_LDADD = $(TEST_LDADD)
tests_check_decode_SOURCES = \
	tests/decode/built_in_test.cpp \
	tests/decode/decoder_test.cpp \
	tests/decode/lines_test.cpp \
	tests/decode/merge_test.cpp \
	tests/decode/options_test.cpp \
	tests/decode/reading_order_test.cpp \
	tests/decode/tidy_test.cpp \
	tests/decode/written_scores.cpp \
	tests/decode/written_scores.hpp
