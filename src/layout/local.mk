libcore_la_SOURCES += \
	src/layout/baseline.cpp src/layout/baseline.hpp \
	src/layout/chains.cpp src/layout/chains.hpp \
	src/layout/column_gaps.cpp src/layout/column_gaps.hpp \
	src/layout/cut.cpp src/layout/cut.hpp \
	src/layout/drafts.cpp src/layout/drafts.hpp \
	src/layout/fragments.cpp src/layout/fragments.hpp \
	src/layout/glyphs.cpp src/layout/glyphs.hpp \
	src/layout/grid.cpp src/layout/grid.hpp \
	src/layout/lines.cpp src/layout/lines.hpp \
	src/layout/measure.cpp src/layout/measure.hpp \
	src/layout/order.cpp src/layout/order.hpp \
	src/layout/paragraphs.cpp src/layout/paragraphs.hpp \
	src/layout/pictures.cpp src/layout/pictures.hpp \
	src/layout/regions.cpp src/layout/regions.hpp \
	src/layout/rows.cpp src/layout/rows.hpp \
	src/layout/stacks.cpp src/layout/stacks.hpp \
	src/layout/tables.cpp src/layout/tables.hpp
