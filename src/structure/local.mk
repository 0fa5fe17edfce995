libcore_la_SOURCES += \
	src/structure/columns.cpp \
	src/structure/figures.cpp src/structure/figures.hpp \
	src/structure/forest.hpp \
	src/structure/order.cpp \
	src/structure/paragraphs.cpp \
	src/structure/regions.cpp src/structure/regions.hpp \
	src/structure/rows.cpp \
	src/structure/stacks.cpp \
	src/structure/steps.hpp

include src/structure/roles/local.mk
include src/structure/tables/local.mk
