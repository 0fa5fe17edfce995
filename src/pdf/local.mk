libcore_la_SOURCES += \
	src/base/affine_map.hpp \
	src/pdf/child_process.cpp src/pdf/child_process.hpp \
	src/pdf/document.cpp src/pdf/document.hpp \
	src/pdf/font_check.cpp src/pdf/font_check.hpp \
	src/pdf/module.cpp src/pdf/module.hpp \
	src/pdf/own_text.cpp src/pdf/own_text.hpp \
	src/pdf/parser.hpp \
	src/pdf/poppler.cpp src/pdf/poppler.hpp \
	src/pdf/rectangle.hpp \
	src/pdf/scan_image.cpp src/pdf/scan_image.hpp \
	src/pdf/word_check.cpp src/pdf/word_check.hpp

if BUILD_SHARED
module_LTLIBRARIES += modules/librecto_qpdf.la
else
noinst_LTLIBRARIES += modules/librecto_qpdf.la
libcore_la_LIBADD += modules/librecto_qpdf.la
endif
modules_librecto_qpdf_la_LDFLAGS = $(module_flags)
modules_librecto_qpdf_la_LIBADD = $(module_libraries) $(QPDF_LIBS)

# One translation unit, since libqpdf's headers take longer to compile than the files themselves.
nodist_modules_librecto_qpdf_la_SOURCES = src/pdf/qpdf_unit.cpp
CLEANFILES += src/pdf/qpdf_unit.cpp
src/pdf/qpdf_unit.cpp: Makefile
	$(AM_V_GEN)$(MKDIR_P) src/pdf && printf '%s\n' $(qpdf_files) | $(as_includes) >$@

EXTRA_DIST += $(qpdf_files)
qpdf_files = \
	src/pdf/qpdf/annotations.cpp src/pdf/qpdf/annotations.hpp \
	src/pdf/qpdf/content.cpp src/pdf/qpdf/content.hpp \
	src/pdf/qpdf/cut_out.cpp src/pdf/qpdf/cut_out.hpp \
	src/pdf/qpdf/font_style.cpp src/pdf/qpdf/font_style.hpp \
	src/pdf/qpdf/glyph_placer.cpp src/pdf/qpdf/glyph_placer.hpp \
	src/pdf/qpdf/graphics_state.cpp src/pdf/qpdf/graphics_state.hpp \
	src/pdf/qpdf/interpreter.cpp src/pdf/qpdf/interpreter.hpp \
	src/pdf/qpdf/library.hpp \
	src/pdf/qpdf/objects.cpp src/pdf/qpdf/objects.hpp \
	src/pdf/qpdf/open.cpp src/pdf/qpdf/open.hpp \
	src/pdf/qpdf/parser.cpp \
	src/pdf/qpdf/scan.cpp src/pdf/qpdf/scan.hpp \
	src/pdf/qpdf/text_mask.cpp src/pdf/qpdf/text_mask.hpp

if WITH_PDFIUM
module_PROGRAMS = modules/pdfium
endif
modules_pdfium_LDADD = $(PDFIUM_LIBS) $(UTF8PROC_LIBS)
modules_pdfium_SOURCES = \
	src/pdf/pdfium/library.hpp \
	src/pdf/pdfium/main.cpp \
	src/pdf/pdfium/words.cpp src/pdf/pdfium/words.hpp

include src/pdf/write/local.mk
