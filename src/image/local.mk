libcore_la_SOURCES += \
	src/image/bmp_reader.cpp \
	src/image/bytes.hpp \
	src/image/codec.hpp src/image/codec_reader.cpp \
	src/image/compressed_page.hpp \
	src/image/format.cpp src/image/format.hpp \
	src/image/gif_reader.cpp \
	src/image/image.cpp src/image/image.hpp \
	src/image/jpeg_2000_reader.cpp \
	src/image/jpeg_reader.cpp \
	src/image/lanes.hpp \
	src/image/leptonica.hpp \
	src/image/page_container.hpp \
	src/image/pixels.hpp \
	src/image/png_filters.cpp src/image/png_filters.hpp src/image/png_reader.cpp \
	src/image/pnm_reader.cpp \
	src/image/raster.hpp \
	src/image/raster_builder.cpp src/image/raster_builder.hpp \
	src/image/row_sink.cpp src/image/row_sink.hpp \
	src/image/samples.cpp src/image/samples.hpp \
	src/image/spix_reader.cpp \
	src/image/stretch.cpp src/image/stretch.hpp \
	src/image/tiff_directories.cpp \
	src/image/tiff_handle.cpp src/image/tiff_handle.hpp src/image/tiff_reader.cpp \
	src/image/transparency.cpp src/image/transparency.hpp \
	src/image/webp_reader.cpp

if BUILD_SHARED
module_LTLIBRARIES += modules/librecto_heif.la modules/librecto_jxl.la
else
noinst_LTLIBRARIES += modules/librecto_heif.la modules/librecto_jxl.la
libcore_la_LIBADD += modules/librecto_heif.la modules/librecto_jxl.la
endif
modules_librecto_heif_la_LDFLAGS = $(module_flags)
modules_librecto_heif_la_LIBADD = $(module_libraries) $(HEIF_LIBS)
modules_librecto_heif_la_SOURCES = src/image/heif_module.cpp
modules_librecto_jxl_la_LDFLAGS = $(module_flags)
modules_librecto_jxl_la_LIBADD = $(module_libraries) $(JXL_LIBS)
modules_librecto_jxl_la_SOURCES = src/image/jxl_module.cpp
