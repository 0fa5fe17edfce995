libcore_la_SOURCES += \
	src/prepare/bitmaps.cpp src/prepare/bitmaps.hpp \
	src/prepare/cells.cpp src/prepare/cells.hpp \
	src/prepare/components.cpp src/prepare/components.hpp \
	src/prepare/ink_depth.cpp src/prepare/ink_depth.hpp \
	src/prepare/light.cpp \
	src/prepare/polarity.cpp \
	src/prepare/prepared_page.cpp src/prepare/prepared_page.hpp \
	src/prepare/remap.cpp src/prepare/remap.hpp \
	src/prepare/resample.cpp src/prepare/resample.hpp \
	src/prepare/rules.cpp src/prepare/rules.hpp \
	src/prepare/runs.cpp src/prepare/runs.hpp \
	src/prepare/skew.cpp \
	src/prepare/stage_context.hpp
