libcore_la_SOURCES += \
	src/output/tables/csv.cpp \
	src/output/tables/markup.cpp src/output/tables/markup.hpp \
	src/output/tables/numbers.cpp src/output/tables/numbers.hpp \
	src/output/tables/table.cpp src/output/tables/table.hpp \
	src/output/tables/workbook.hpp \
	src/output/tables/xlsx.cpp

if BUILD_SHARED
module_LTLIBRARIES += modules/librecto_xlsx.la
else
noinst_LTLIBRARIES += modules/librecto_xlsx.la
libcore_la_LIBADD += modules/librecto_xlsx.la
endif
modules_librecto_xlsx_la_LDFLAGS = $(module_flags)
modules_librecto_xlsx_la_LIBADD = $(XLSX_LIBS)
modules_librecto_xlsx_la_SOURCES = src/output/tables/xlsx_module.cpp
