libcore_la_SOURCES += \
	src/image/image.hpp \
	src/image/pixels.hpp \
	src/image/raster.hpp
