libcore_la_SOURCES += \
	src/output/alto.cpp \
	src/output/box.cpp \
	src/output/cells.cpp src/output/cells.hpp \
	src/output/escape.cpp src/output/escape.hpp \
	src/output/flow.cpp src/output/flow.hpp \
	src/output/formats.cpp src/output/formats.hpp \
	src/output/hocr.cpp \
	src/output/json.cpp \
	src/output/lines.hpp \
	src/output/markdown.cpp \
	src/output/outline.cpp src/output/outline.hpp \
	src/output/page_xml.cpp \
	src/output/spaced_text.cpp \
	src/output/text.cpp src/output/text.hpp \
	src/output/timestamp.cpp src/output/timestamp.hpp \
	src/output/tsv.cpp \
	src/output/unlv.cpp \
	src/output/writer.hpp \
	src/output/xml.cpp src/output/xml.hpp

# The formats that show the page's image.
libcore_la_SOURCES += \
	src/output/drawing.cpp \
	src/output/encode.cpp src/output/encode.hpp src/output/compress_page.cpp \
	src/output/figures.cpp src/output/figures.hpp \
	src/output/html.cpp \
	src/output/ink.cpp \
	src/output/straighten.cpp src/output/straighten.hpp \
	src/output/pdf/edited_document.cpp src/output/pdf/edited_document.hpp \
	src/output/pdf/font.cpp src/output/pdf/font.hpp \
	src/output/pdf/new_document.cpp src/output/pdf/new_document.hpp \
	src/output/pdf/page_geometry.cpp src/output/pdf/page_geometry.hpp \
	src/output/pdf/pdf.cpp \
	src/output/pdf/pdfa.cpp src/output/pdf/pdfa.hpp \
	src/output/pdf/picture.cpp src/output/pdf/picture.hpp \
	src/output/pdf/resources.hpp src/output/pdf/resources.inc \
	src/output/pdf/syntax.cpp src/output/pdf/syntax.hpp \
	src/output/pdf/text_layer.cpp src/output/pdf/text_layer.hpp \
	src/output/upright.hpp

include src/output/tables/local.mk
