libcore_la_SOURCES += \
	src/structure/columns.cpp \
	src/structure/forest.hpp \
	src/structure/order.cpp \
	src/structure/paragraphs.cpp \
	src/structure/regions.cpp src/structure/regions.hpp \
	src/structure/rows.cpp \
	src/structure/stacks.cpp \
	src/structure/steps.hpp \
	src/structure/tables.cpp

include src/structure/roles/local.mk
