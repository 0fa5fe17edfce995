check_PROGRAMS += tests/check-image
TESTS += tests/check-image
tests_check_image_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_image_LDADD = $(TEST_LDADD)
tests_check_image_SOURCES = \
	tests/image/bad_input_test.cpp \
	tests/image/expect.hpp \
	tests/image/heif_and_jxl_test.cpp \
	tests/image/jpeg_test.cpp \
	tests/image/other_formats_test.cpp \
	tests/image/png_test.cpp \
	tests/image/stretch_test.cpp \
	tests/image/tiff_test.cpp
EXTRA_DIST += tests/image/files tests/image/make_files.py
