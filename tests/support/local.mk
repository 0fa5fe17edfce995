tests_libsupport_la_LIBADD = $(PANGO_LIBS)
tests_libsupport_la_SOURCES += \
	tests/support/accuracy.cpp tests/support/accuracy.hpp \
	tests/support/canvas.cpp tests/support/canvas.hpp \
	tests/support/model_builder.cpp tests/support/model_builder.hpp \
	tests/support/models.cpp tests/support/models.hpp \
	tests/support/pages.cpp tests/support/pages.hpp \
	tests/support/promises.cpp tests/support/promises.hpp \
	tests/support/prose.cpp tests/support/prose.hpp \
	tests/support/scratch.hpp \
	tests/support/strided_convolution.hpp tests/support/synthetic.hpp \
	tests/support/wear.cpp tests/support/wear.hpp

tests_libsupport_la_SOURCES += tests/support/image_files.cpp tests/support/image_files.hpp
EXTRA_DIST += tests/support/pdfs.py tests/support/pdf-text.js
