libcore_la_SOURCES += \
	src/segment/baseline.cpp src/segment/baseline.hpp \
	src/segment/box_index.cpp src/segment/box_index.hpp \
	src/segment/candidates.cpp src/segment/candidates.hpp \
	src/segment/deskew.cpp src/segment/deskew.hpp \
	src/segment/flatten.cpp src/segment/flatten.hpp \
	src/segment/fragments.cpp src/segment/fragments.hpp \
	src/segment/glyphs.cpp src/segment/glyphs.hpp \
	src/segment/gutters.cpp src/segment/gutters.hpp \
	src/segment/line_crop.cpp src/segment/line_crop.hpp \
	src/segment/lines.cpp src/segment/lines.hpp \
	src/segment/lone_glyphs.cpp \
	src/segment/measure.cpp \
	src/segment/repair.cpp \
	src/segment/ribbon.cpp src/segment/ribbon.hpp \
	src/segment/word_gaps.cpp
