libcore_la_SOURCES += \
	src/base/byte_reader.hpp \
	src/base/deadline.hpp \
	src/base/file.cpp src/base/file.hpp \
	src/base/geometry.hpp \
	src/base/integer.hpp \
	src/base/limits.cpp src/base/limits.hpp \
	src/base/memory.cpp src/base/memory.hpp \
	src/base/mesh.cpp src/base/mesh.hpp \
	src/base/plane.cpp src/base/plane.hpp \
	src/base/text.hpp \
	src/base/text_file.cpp src/base/text_file.hpp \
	src/base/transform.cpp src/base/transform.hpp \
	src/base/type_style.hpp \
	src/base/unicode.cpp src/base/unicode.hpp

# Modules link this too.
noinst_LTLIBRARIES += liberror.la
libcore_la_LIBADD += liberror.la
liberror_la_SOURCES = src/base/error.cpp src/base/error.hpp

# A library of its own, so that the prefix changes no other object.
noinst_LTLIBRARIES += libmodule.la
libcore_la_LIBADD += libmodule.la
libmodule_la_CPPFLAGS = $(AM_CPPFLAGS) -DRECTO_LIBDIR='"$(libdir)"'
libmodule_la_SOURCES = src/base/module.cpp src/base/module.hpp

# A library of its own, so that OpenMP changes no other object.
noinst_LTLIBRARIES += libthreads.la
libcore_la_LIBADD += libthreads.la
libthreads_la_CPPFLAGS = $(AM_CPPFLAGS) $(OPENMP_CPPFLAGS)
libthreads_la_CXXFLAGS = $(common_cxxflags)
libthreads_la_LIBADD = $(OPENMP_LIBS)
libthreads_la_SOURCES = \
	src/base/cpu_count.cpp src/base/cpu_count.hpp \
	src/base/thread_pool.cpp src/base/thread_pool.hpp
