# A library of its own, since the kernel test links nothing else.
noinst_LTLIBRARIES += libkernels.la
libcore_la_LIBADD += libkernels.la
libkernels_la_LIBADD =
libkernels_la_SOURCES = \
	src/kernels/aligned.hpp \
	src/kernels/colour_kernels.hpp \
	src/kernels/cubic_weights.hpp \
	src/kernels/grid.hpp \
	src/kernels/image_kernels.hpp \
	src/kernels/isa.cpp src/kernels/isa.hpp \
	src/kernels/kernels.cpp src/kernels/kernels.hpp \
	src/kernels/levels.hpp \
	src/kernels/network_kernels.hpp \
	src/kernels/offload.hpp \
	src/kernels/panels.cpp src/kernels/panels.hpp \
	src/kernels/scalar/colour.cpp \
	src/kernels/scalar/image.cpp \
	src/kernels/scalar/network.cpp \
	src/kernels/scalar/vector.hpp \
	src/kernels/simd/arm.hpp \
	src/kernels/simd/channels.hpp \
	src/kernels/simd/hints.hpp \
	src/kernels/simd/image.hpp \
	src/kernels/simd/multiply.hpp \
	src/kernels/simd/pointwise.hpp \
	src/kernels/simd/portable.hpp \
	src/kernels/simd/sampling.hpp \
	src/kernels/simd/x86.hpp \
	src/kernels/simd/x86_colour.hpp \
	src/kernels/tanh_pieces.hpp

# So is each level, so that its flags reach no other file.
if HAVE_SSSE3
noinst_LTLIBRARIES += libssse3.la
libssse3_la_SOURCES = src/kernels/ssse3/kernels.cpp
libssse3_la_CXXFLAGS = $(common_cxxflags) $(SSSE3_CXXFLAGS)
libkernels_la_LIBADD += libssse3.la
endif

if HAVE_AVX2
noinst_LTLIBRARIES += libavx2.la
libavx2_la_SOURCES = src/kernels/avx2/kernels.cpp
libavx2_la_CXXFLAGS = $(common_cxxflags) $(AVX2_CXXFLAGS)
libkernels_la_LIBADD += libavx2.la
endif

if HAVE_AVXVNNI
noinst_LTLIBRARIES += libavxvnni.la
libavxvnni_la_SOURCES = src/kernels/avxvnni/kernels.cpp
libavxvnni_la_CXXFLAGS = $(common_cxxflags) $(AVXVNNI_CXXFLAGS)
libkernels_la_LIBADD += libavxvnni.la
endif

if HAVE_AVX512
noinst_LTLIBRARIES += libavx512.la
libavx512_la_SOURCES = src/kernels/avx512/kernels.cpp
libavx512_la_CXXFLAGS = $(common_cxxflags) $(AVX512_CXXFLAGS)
libkernels_la_LIBADD += libavx512.la
endif

if HAVE_AVX512VNNI
noinst_LTLIBRARIES += libavx512vnni.la
libavx512vnni_la_SOURCES = src/kernels/avx512vnni/kernels.cpp
libavx512vnni_la_CXXFLAGS = $(common_cxxflags) $(AVX512VNNI_CXXFLAGS)
libkernels_la_LIBADD += libavx512vnni.la
endif

if HAVE_NEON
noinst_LTLIBRARIES += libneon.la
libneon_la_SOURCES = src/kernels/neon/kernels.cpp
libneon_la_CXXFLAGS = $(common_cxxflags) $(NEON_CXXFLAGS)
libkernels_la_LIBADD += libneon.la
endif

if HAVE_NEONDOT
noinst_LTLIBRARIES += libneondot.la
libneondot_la_SOURCES = src/kernels/neondot/kernels.cpp
libneondot_la_CXXFLAGS = $(common_cxxflags) $(NEONDOT_CXXFLAGS)
libkernels_la_LIBADD += libneondot.la
endif
