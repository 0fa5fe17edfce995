libcore_la_SOURCES += \
	src/network/network.hpp \
	src/network/scores.hpp \
	src/network/strip.cpp src/network/strip.hpp
