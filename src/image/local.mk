libcore_la_SOURCES += \
	src/image/bmp_reader.cpp \
	src/image/bytes.hpp \
	src/image/compressed_page.cpp src/image/compressed_page.hpp \
	src/image/encode.cpp src/image/encode.hpp \
	src/image/faults.hpp \
	src/image/format.cpp src/image/format.hpp \
	src/image/gif_reader.cpp \
	src/image/group_4.cpp src/image/group_4.hpp \
	src/image/image.cpp src/image/image.hpp \
	src/image/jpeg_2000_header.cpp src/image/jpeg_2000_header.hpp \
	src/image/jpeg_2000_reader.cpp \
	src/image/jpeg_decoder.cpp src/image/jpeg_decoder.hpp \
	src/image/jpeg_reader.cpp \
	src/image/lanes.hpp \
	src/image/page_container.hpp \
	src/image/pixels.cpp src/image/pixels.hpp \
	src/image/png_chunks.cpp src/image/png_chunks.hpp \
	src/image/png_filters.cpp src/image/png_filters.hpp \
	src/image/png_reader.cpp \
	src/image/pnm_reader.cpp \
	src/image/raster.hpp \
	src/image/raster_builder.cpp src/image/raster_builder.hpp \
	src/image/readers.hpp \
	src/image/row_sink.cpp src/image/row_sink.hpp \
	src/image/samples.cpp src/image/samples.hpp \
	src/image/spix_reader.cpp \
	src/image/tiff_file.cpp src/image/tiff_file.hpp \
	src/image/tiff_handle.cpp src/image/tiff_handle.hpp \
	src/image/tiff_reader.cpp \
	src/image/tiff_structure.cpp src/image/tiff_structure.hpp \
	src/image/transparency.cpp src/image/transparency.hpp \
	src/image/webp_reader.cpp
include src/pdf/local.mk
