libcore_la_SOURCES += \
	src/base/byte_reader.hpp \
	src/base/error.hpp \
	src/base/file.cpp src/base/file.hpp \
	src/base/geometry.hpp \
	src/base/limits.hpp \
	src/base/plane.cpp src/base/plane.hpp \
	src/base/transform.cpp src/base/transform.hpp \
	src/base/watch.hpp
