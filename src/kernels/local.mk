libcore_la_SOURCES += \
	src/kernels/colour_kernels.hpp src/kernels/scalar/colour.cpp \
	src/kernels/aligned.hpp \
	src/kernels/image_kernels.hpp \
	src/kernels/isa.cpp src/kernels/isa.hpp \
	src/kernels/kernels.cpp src/kernels/kernels.hpp \
	src/kernels/levels.hpp \
	src/kernels/network_kernels.hpp \
	src/kernels/panels.cpp src/kernels/panels.hpp \
	src/kernels/scalar/image.cpp \
	src/kernels/scalar/network.cpp \
	src/kernels/scalar/vector.hpp \
	src/kernels/simd/hints.hpp \
	src/kernels/simd/multiply.hpp \
	src/kernels/simd/pointwise.hpp \
	src/kernels/simd/portable.hpp \
	src/kernels/simd/x86.hpp

# Each level is a library of its own, so that its flags reach no other file.
if HAVE_AVX2
noinst_LTLIBRARIES += libavx2.la
libavx2_la_SOURCES = src/kernels/avx2/colour.cpp src/kernels/avx2/network.cpp
libavx2_la_CXXFLAGS = $(AM_CXXFLAGS) $(AVX2_CXXFLAGS)
libcore_la_LIBADD += libavx2.la
endif
