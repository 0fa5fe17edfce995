libcore_la_SOURCES += \
	src/base/affine_map.hpp \
	src/pdf/document.hpp \
	src/pdf/module.cpp src/pdf/module.hpp

if BUILD_SHARED
module_LTLIBRARIES += modules/qpdf.la
else
noinst_LTLIBRARIES += modules/qpdf.la
libcore_la_LIBADD += modules/qpdf.la
endif
modules_qpdf_la_LDFLAGS = $(module_flags)
modules_qpdf_la_LIBADD = $(module_libraries) $(QPDF_LIBS)
modules_qpdf_la_SOURCES = \
	src/pdf/qpdf/entry.cpp \
	src/pdf/qpdf/library.hpp \
	src/pdf/qpdf/open.cpp src/pdf/qpdf/open.hpp
