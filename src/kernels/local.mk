libcore_la_SOURCES += \
	src/kernels/colour_kernels.hpp src/kernels/scalar/colour.cpp \
	src/kernels/image_kernels.hpp \
	src/kernels/isa.cpp src/kernels/isa.hpp \
	src/kernels/kernels.cpp src/kernels/kernels.hpp \
	src/kernels/scalar/image.cpp
