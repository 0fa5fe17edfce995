check_PROGRAMS += tests/check-engine
TESTS += tests/check-engine
tests_check_engine_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_engine_LDADD = $(TEST_LDADD)
tests_check_engine_SOURCES = \
	tests/engine/direction_test.cpp \
	tests/engine/geometry_test.cpp \
	tests/engine/options_test.cpp \
	tests/engine/pictures_test.cpp \
	tests/engine/result_test.cpp \
	tests/engine/scripts_test.cpp \
	tests/engine/short_text_test.cpp
