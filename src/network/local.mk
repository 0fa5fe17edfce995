libcore_la_SOURCES += \
	src/network/columns.cpp src/network/columns.hpp \
	src/network/logits.hpp \
	src/network/lstm.cpp src/network/lstm.hpp \
	src/network/network.cpp src/network/network.hpp \
	src/network/scores.hpp \
	src/network/softmax.cpp src/network/softmax.hpp \
	src/network/strip.cpp src/network/strip.hpp
