libcore_la_SOURCES += \
	src/structure/columns.cpp src/structure/columns.hpp \
	src/structure/order.cpp src/structure/order.hpp \
	src/structure/paragraphs.cpp src/structure/paragraphs.hpp \
	src/structure/pictures.cpp src/structure/pictures.hpp \
	src/structure/regions.cpp src/structure/regions.hpp \
	src/structure/rows.cpp src/structure/rows.hpp \
	src/structure/stacks.cpp src/structure/stacks.hpp \
	src/structure/table_cells.cpp src/structure/table_cells.hpp \
	src/structure/tables.cpp src/structure/tables.hpp
