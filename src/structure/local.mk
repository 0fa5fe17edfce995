libcore_la_SOURCES += \
	src/structure/arranger.cpp src/structure/arranger.hpp \
	src/structure/column_gaps.cpp src/structure/column_gaps.hpp \
	src/structure/order.cpp src/structure/order.hpp \
	src/structure/paragraphs.cpp src/structure/paragraphs.hpp \
	src/structure/pictures.cpp src/structure/pictures.hpp \
	src/structure/regions.cpp src/structure/regions.hpp \
	src/structure/rows.cpp src/structure/rows.hpp \
	src/structure/ruled_tables.cpp src/structure/ruled_tables.hpp \
	src/structure/stacks.cpp src/structure/stacks.hpp \
	src/structure/tables.cpp src/structure/tables.hpp
