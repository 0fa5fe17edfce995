libcore_la_SOURCES += \
	src/network/convolution.cpp src/network/convolution.hpp \
	src/network/layers/columns.cpp \
	src/network/layers/layer.hpp \
	src/network/layers/lstm.cpp src/network/layers/lstm.hpp \
	src/network/layers/softmax.cpp src/network/layers/softmax.hpp \
	src/network/layers/strided.cpp \
	src/network/logits.hpp \
	src/network/network.cpp src/network/network.hpp \
	src/network/packing.cpp src/network/packing.hpp \
	src/network/scores.hpp \
	src/network/strip.cpp src/network/strip.hpp
