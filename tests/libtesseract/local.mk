check_PROGRAMS += tests/check-libtesseract
TESTS += tests/check-libtesseract tests/libtesseract/shared_library_test.py
tests_check_libtesseract_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_libtesseract_LDADD = libstandin.la libapi.la $(TEST_LDADD)
tests_check_libtesseract_SOURCES = tests/libtesseract/functions_test.cpp

# .ci/run runs the test of FFmpeg, which needs more packages than all the others.
EXTRA_DIST += tests/libtesseract/client.c tests/libtesseract/ffmpeg_test.py \
	tests/libtesseract/shared_library_test.py tests/libtesseract/stand_in.py
