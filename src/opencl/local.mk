OPENCL_KERNELS = \
	src/opencl/kernels/arithmetic.cl \
	src/opencl/kernels/image.cl \
	src/opencl/layers/layer.cl \
	src/opencl/layers/convolution.cl \
	src/opencl/layers/grid.cl \
	src/opencl/layers/lstm.cl \
	src/opencl/layers/softmax.cl \
	src/opencl/layers/strided.cl
EXTRA_DIST += $(OPENCL_KERNELS)

# A library of its own, so that its flags reach no other file.
if HAVE_OPENCL
noinst_LTLIBRARIES += libopencl.la
libcore_la_LIBADD += libopencl.la
libopencl_la_CPPFLAGS = $(AM_CPPFLAGS) $(OPENCL_CFLAGS)
libopencl_la_LIBADD = $(OPENCL_LIBS)
libopencl_la_SOURCES = \
	src/opencl/automatic.cpp \
	src/opencl/cache.cpp src/opencl/cache.hpp \
	src/opencl/context.cpp src/opencl/context.hpp \
	src/opencl/device.hpp \
	src/opencl/device_profile.cpp src/opencl/device_profile.hpp \
	src/opencl/devices.cpp \
	src/opencl/driver.cpp src/opencl/driver.hpp \
	src/opencl/layers/convolution.cpp \
	src/opencl/layers/grid.cpp src/opencl/layers/grid.hpp \
	src/opencl/layers/layer.cpp src/opencl/layers/layer.hpp \
	src/opencl/layers/lstm.cpp \
	src/opencl/layers/softmax.cpp \
	src/opencl/layers/strided.cpp \
	src/opencl/network.cpp \
	src/opencl/passes.cpp \
	src/opencl/profiling.cpp \
	src/opencl/program.cpp src/opencl/program.hpp \
	src/opencl/stopwatch.hpp
nodist_libopencl_la_SOURCES = src/opencl/embedded.cpp
CLEANFILES += src/opencl/embedded.cpp

src/opencl/embedded.cpp: $(OPENCL_KERNELS) src/opencl/local.mk
	$(AM_V_GEN)$(MKDIR_P) src/opencl && { \
	  echo '#include "opencl/program.hpp"' && \
	  echo 'const char recto::opencl::embedded_kernels[] = R"kernels(' && \
	  (cd $(srcdir) && cat $(OPENCL_KERNELS)) && \
	  echo ')kernels";'; } > $@.part && mv $@.part $@
endif
