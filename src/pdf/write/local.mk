qpdf_files += \
	src/pdf/write/changes.cpp src/pdf/write/changes.hpp \
	src/pdf/write/editor.cpp src/pdf/write/editor.hpp \
	src/pdf/write/invisible_text.cpp src/pdf/write/invisible_text.hpp \
	src/pdf/write/join.cpp src/pdf/write/join.hpp \
	src/pdf/write/metadata.cpp src/pdf/write/metadata.hpp \
	src/pdf/write/tags.cpp src/pdf/write/tags.hpp
