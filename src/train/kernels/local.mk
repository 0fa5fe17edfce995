# A library of its own, since the kernel test links nothing else of training.
noinst_LTLIBRARIES += libfloat.la
libtrain_la_LIBADD += libfloat.la
libfloat_la_LIBADD =
libfloat_la_SOURCES = \
	src/train/kernels/dispatch.cpp src/train/kernels/dispatch.hpp \
	src/train/kernels/scalar/kernels.cpp \
	src/train/kernels/simd/arithmetic.hpp \
	src/train/kernels/simd/convolve.hpp \
	src/train/kernels/simd/level.hpp \
	src/train/kernels/simd/multiply.hpp \
	src/train/kernels/simd/pointwise.hpp \
	src/train/kernels/table.hpp

if HAVE_AVX2
noinst_LTLIBRARIES += libfloat_avx2.la
libfloat_avx2_la_SOURCES = src/train/kernels/avx2/kernels.cpp
libfloat_avx2_la_CXXFLAGS = $(common_cxxflags) $(AVX2_CXXFLAGS) -mfma
libfloat_la_LIBADD += libfloat_avx2.la
endif

if HAVE_AVX512
noinst_LTLIBRARIES += libfloat_avx512.la
libfloat_avx512_la_SOURCES = src/train/kernels/avx512/kernels.cpp
libfloat_avx512_la_CXXFLAGS = $(common_cxxflags) $(AVX512_CXXFLAGS)
libfloat_la_LIBADD += libfloat_avx512.la
endif

if HAVE_NEON
noinst_LTLIBRARIES += libfloat_neon.la
libfloat_neon_la_SOURCES = src/train/kernels/neon/kernels.cpp
libfloat_neon_la_CXXFLAGS = $(common_cxxflags) $(NEON_CXXFLAGS)
libfloat_la_LIBADD += libfloat_neon.la
endif
