libcore_la_SOURCES += \
	src/output/formats.cpp src/output/formats.hpp \
	src/output/text.cpp src/output/text.hpp \
	src/output/tsv.cpp src/output/tsv.hpp \
	src/output/writer.hpp
