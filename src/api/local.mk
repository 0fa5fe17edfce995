pkginclude_HEADERS = include/recto/recto.h include/recto/recto.hpp
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = src/api/recto.pc

noinst_LTLIBRARIES += libapi.la
# One translation unit, since its small files all use the same headers and templates.
nodist_libapi_la_SOURCES = src/api/unit.cpp
CLEANFILES += src/api/unit.cpp
src/api/unit.cpp: Makefile
	$(AM_V_GEN)$(MKDIR_P) src/api && printf '%s\n' $(api_files) | $(as_includes) >$@

EXTRA_DIST += $(api_files)
api_files = \
	src/api/boundary.hpp \
	src/api/devices.cpp \
	src/api/engine.cpp \
	src/api/error.cpp \
	src/api/image.cpp \
	src/api/job.cpp \
	src/api/node.cpp \
	src/api/objects.hpp \
	src/api/options.cpp \
	src/api/page.cpp \
	src/api/survey.cpp \
	src/api/tree.cpp src/api/tree.hpp \
	src/api/version.cpp \
	src/api/writer.cpp

lib_LTLIBRARIES = librecto.la
librecto_la_SOURCES =
nodist_EXTRA_librecto_la_SOURCES = link-as-c++.cpp
librecto_la_LIBTOOLFLAGS =
librecto_la_LIBADD = libapi.la libcore.la
# CURRENT:REVISION:AGE. Each release adds 1 to REVISION. One that adds to the interface instead
# adds 1 to CURRENT and AGE and clears REVISION. Nothing is ever removed, so the soname stays at 0.
librecto_la_LDFLAGS = -version-info 1:0:1 -no-undefined
if HAVE_VERSION_SCRIPT
librecto_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/api/recto.map
EXTRA_librecto_la_DEPENDENCIES = src/api/recto.map
else
librecto_la_LDFLAGS += -export-symbols-regex '^recto_'
endif
EXTRA_DIST += src/api/recto.abi src/api/recto.map
