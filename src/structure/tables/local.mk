libcore_la_SOURCES += \
	src/structure/tables/areas.cpp \
	src/structure/tables/bounds.cpp \
	src/structure/tables/cells.cpp \
	src/structure/tables/columns.cpp \
	src/structure/tables/forests.inc \
	src/structure/tables/grid.hpp \
	src/structure/tables/judge.cpp src/structure/tables/judge.hpp \
	src/structure/tables/phrases.cpp src/structure/tables/phrases.hpp \
	src/structure/tables/rows.cpp \
	src/structure/tables/strips.cpp \
	src/structure/tables/tables.cpp src/structure/tables/tables.hpp \
	src/structure/tables/text.cpp src/structure/tables/text.hpp

# For models/structure/fit_tables.py.
EXTRA_PROGRAMS += table-examples
CLEANFILES += table-examples$(EXEEXT)
table_examples_SOURCES = models/structure/table_examples.cpp
table_examples_LDADD = libcore.la
