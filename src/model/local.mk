libcore_la_SOURCES += \
	src/model/charset.cpp src/model/charset.hpp \
	src/model/config.cpp src/model/config.hpp \
	src/model/container.cpp src/model/container.hpp \
	src/model/dawg.cpp src/model/dawg.hpp \
	src/model/layers.cpp src/model/layers.hpp \
	src/model/matrix.cpp src/model/matrix.hpp \
	src/model/model.cpp src/model/model.hpp \
	src/model/parsed.hpp \
	src/model/recoder.cpp src/model/recoder.hpp \
	src/model/search.cpp src/model/search.hpp \
	src/model/weights.hpp
