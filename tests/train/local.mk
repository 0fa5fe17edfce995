check_PROGRAMS += tests/check-train-data
TESTS += tests/check-train-data
tests_check_train_data_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_train_data_LDADD = tests/libsupport.la libtrain.la $(CHECK_LIBS)
tests_check_train_data_SOURCES = \
	tests/train/trainable_model_test.cpp \
	tests/train/render_test.cpp \
	tests/train/report_test.cpp \
	tests/train/text_test.cpp \
	tests/train/truth_test.cpp
