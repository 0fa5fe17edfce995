ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -I$(top_srcdir)/src -I$(top_srcdir)/include $(IMAGE_CFLAGS) $(UTF8PROC_CFLAGS) \
	$(TRAIN_CFLAGS) $(QPDF_CFLAGS) $(HEIF_CFLAGS) $(JXL_CFLAGS) $(XLSX_CFLAGS) \
	$(LARGE_FILE_CPPFLAGS)
# Contraction into fused multiply-adds would make results depend on the CPU.
common_cxxflags = -std=c++20 -pthread -ffp-contract=off -fvisibility=hidden \
	-fvisibility-inlines-hidden -Wall -Wextra -Wpedantic -Wshadow $(WARNING_CXXFLAGS) \
	$(ARCH_CXXFLAGS)
# Targets for another instruction set or for OpenMP cannot use the precompiled header, and take only
# common_cxxflags.
AM_CXXFLAGS = $(common_cxxflags) $(precompiled_cxxflags)

# librecto.a is made from the objects of the shared library, so no file is compiled twice.
if BUILD_SHARED
AM_LIBTOOLFLAGS = --tag=disable-static
endif

# Everything but the C boundary. Tests link it, since its symbols are hidden in librecto.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(IMAGE_LIBS) $(UTF8PROC_LIBS)

# See src/base/module.hpp. Each folder adds its modules/librecto_NAME.la to module_LTLIBRARIES
# if BUILD_SHARED, and else to noinst_LTLIBRARIES and libcore_la_LIBADD.
moduledir = $(libdir)/recto-$(VERSION)
module_LTLIBRARIES =
if BUILD_SHARED
module_flags = -module -avoid-version -shared -no-undefined -export-symbols-regex '^recto_module_'
module_libraries = liberror.la
endif

# What is run in the build tree finds the modules beside it.
EXTRA_libcore_la_DEPENDENCIES = $(module_LTLIBRARIES) modules/links
modules/links: Makefile
	$(AM_V_GEN)for folder in . .libs standalone tests; do \
	  $(MKDIR_P) modules $$folder && rm -f $$folder/recto-$(VERSION) && \
	  $(LN_S) "$$PWD/modules/.libs" $$folder/recto-$(VERSION) || exit; done; : >$@
DISTCLEANFILES = modules/links recto-$(VERSION) standalone/recto-$(VERSION) tests/recto-$(VERSION)

bin_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
EXTRA_PROGRAMS =
TESTS =
TEST_EXTENSIONS = .py
AM_TESTS_ENVIRONMENT = export top_srcdir='$(abs_top_srcdir)' top_builddir='$(abs_top_builddir)' \
	CC='$(CC)' CXX='$(CXX)' CXXFLAGS='$(CXXFLAGS)' LDFLAGS='$(LDFLAGS)' PKG_CONFIG='$(PKG_CONFIG)';
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = LICENSE NEWS README.md .clang-format .clang-tidy setup.cfg docs examples models packaging \
	pyproject.toml python scripts

# The models in the library were made from data whose licences ask for credit.
doc_DATA = models/CREDITS.md

include src/precompiled.mk

# In the order that data flows.
include src/base/local.mk
include src/kernels/local.mk
include src/image/local.mk
include src/pdf/local.mk
include src/model/local.mk
include src/network/local.mk
include src/detect/local.mk
include src/prepare/local.mk
include src/segment/local.mk
include src/decode/local.mk
include src/page/local.mk
include src/structure/local.mk
include src/output/local.mk
include src/device/local.mk
include src/opencl/local.mk
include src/engine/local.mk
include src/train/local.mk
include src/api/local.mk
include src/cli/local.mk
include src/libtesseract/local.mk
include bench/local.mk
include tests/kernels/checkasm.mk
include tests/build/local.mk

if HAVE_TEST_LIBRARIES
include tests/local.mk
else
dist-hook: check-local
check-local:
	@echo 'The tests need more: $(TESTS_REMEDY); then run configure again.' >&2; exit 1
endif

# For scripts/lint.
.PHONY: built-sources golden print-compiler-flags
print-compiler-flags:
	@echo $(DEFS) -DRECTO_LIBDIR=__FILE__ $(TEST_CPPFLAGS) $(common_cxxflags)
