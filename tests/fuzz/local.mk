check_LTLIBRARIES += tests/libfuzz.la
tests_libfuzz_la_SOURCES = \
	tests/fuzz/language_targets.cpp \
	tests/fuzz/page_targets.cpp \
	tests/fuzz/pdf_target.cpp \
	tests/fuzz/program_targets.cpp \
	tests/fuzz/targets.hpp \
	tests/fuzz/training_targets.cpp
tests_libfuzz_la_CPPFLAGS = $(TEST_CPPFLAGS)
FUZZ_LDADD = libdropin.la libcli.la libapi.la libtrain.la

# Runs each target on its seeds.
check_PROGRAMS += tests/check-fuzz
TESTS += tests/check-fuzz
tests_check_fuzz_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_fuzz_LDADD = tests/libfuzz.la tests/libsupport.la $(FUZZ_LDADD) $(CHECK_LIBS)
tests_check_fuzz_SOURCES = tests/fuzz/seeds_test.cpp

# Needs Clang: scripts/fuzz builds it.
EXTRA_PROGRAMS += tests/fuzzer
CLEANFILES += tests/fuzzer$(EXEEXT)
tests_fuzzer_CPPFLAGS = $(TEST_CPPFLAGS)
tests_fuzzer_LDFLAGS = -Xcompiler -fsanitize=fuzzer
tests_fuzzer_LDADD = tests/libfuzz.la $(FUZZ_LDADD)
tests_fuzzer_SOURCES = \
	tests/fuzz/fuzzer.cpp tests/support/model_builder.cpp tests/support/promises.cpp
EXTRA_DIST += tests/fuzz/unguided.txt
