# Like the programs, the stand-in for libtesseract uses only the public interface. It is one
# translation unit, since its small files all use the same headers.
noinst_LTLIBRARIES += libstandin.la
nodist_libstandin_la_SOURCES = src/libtesseract/unit.cpp
libstandin_la_LIBADD = libdropin.la libcli.la
CLEANFILES += src/libtesseract/unit.cpp
src/libtesseract/unit.cpp: Makefile
	$(AM_V_GEN)$(MKDIR_P) src/libtesseract && printf '%s\n' $(standin_files) | $(as_includes) >$@

EXTRA_DIST += $(standin_files) src/libtesseract/libtesseract.map
standin_files = \
	src/libtesseract/boundary.hpp \
	src/libtesseract/capi.h \
	src/libtesseract/client_image.cpp src/libtesseract/client_image.hpp \
	src/libtesseract/handle.cpp src/libtesseract/handle.hpp \
	src/libtesseract/iterator.cpp \
	src/libtesseract/layout.cpp \
	src/libtesseract/models.cpp src/libtesseract/models.hpp \
	src/libtesseract/monitor.cpp \
	src/libtesseract/renderer.cpp \
	src/libtesseract/result.cpp src/libtesseract/result.hpp \
	src/libtesseract/setup.cpp \
	src/libtesseract/text.cpp \
	src/libtesseract/unsupported.cpp

# It has a folder of its own, also in the build tree, so that only a program which is sent there
# finds it.
if BUILD_SHARED
pkglib_LTLIBRARIES = libtesseract/libtesseract.la
endif
libtesseract_libtesseract_la_SOURCES =
nodist_EXTRA_libtesseract_libtesseract_la_SOURCES = link-as-c++.cpp
libtesseract_libtesseract_la_LIBADD = libstandin.la librecto.la $(LEPTONICA_LIBS)
libtesseract_libtesseract_la_LDFLAGS = -version-info 5:0:0 -shared -no-undefined
if HAVE_VERSION_SCRIPT
libtesseract_libtesseract_la_LDFLAGS += \
	-Wl,--version-script=$(srcdir)/src/libtesseract/libtesseract.map
EXTRA_libtesseract_libtesseract_la_DEPENDENCIES = src/libtesseract/libtesseract.map
else
libtesseract_libtesseract_la_LDFLAGS += -export-symbols-regex '^Tess'
endif
