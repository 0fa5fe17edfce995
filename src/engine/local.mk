libcore_la_SOURCES += \
	src/engine/options.hpp

libcore_la_SOURCES += \
	src/engine/read_pages.hpp

libcore_la_SOURCES += \
	src/engine/engine.hpp
