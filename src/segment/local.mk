libcore_la_SOURCES += \
	src/segment/baseline.cpp src/segment/baseline.hpp \
	src/segment/chains.cpp src/segment/chains.hpp \
	src/segment/drafts.cpp src/segment/drafts.hpp \
	src/segment/fragments.cpp src/segment/fragments.hpp \
	src/segment/glyphs.cpp src/segment/glyphs.hpp \
	src/segment/grid.cpp src/segment/grid.hpp \
	src/segment/gutters.cpp src/segment/gutters.hpp \
	src/segment/level_frame.cpp src/segment/level_frame.hpp \
	src/segment/line_crop.cpp src/segment/line_crop.hpp \
	src/segment/lines.cpp src/segment/lines.hpp \
	src/segment/measure.cpp src/segment/measure.hpp \
	src/segment/mend.cpp src/segment/mend.hpp
