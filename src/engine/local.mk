libcore_la_SOURCES += \
	src/engine/assemble.cpp \
	src/engine/confidence.hpp \
	src/engine/corrections.cpp \
	src/engine/detached_marks.cpp \
	src/engine/detect_orientation.cpp src/engine/detect_orientation.hpp \
	src/engine/detected_lines.cpp \
	src/engine/drop_capitals.cpp \
	src/engine/engine.cpp src/engine/engine.hpp \
	src/engine/flat_page.cpp \
	src/engine/job.cpp src/engine/job.hpp \
	src/engine/languages.cpp src/engine/languages.hpp \
	src/engine/line_filter.cpp src/engine/line_filter.hpp \
	src/engine/load_page.cpp src/engine/load_page.hpp \
	src/engine/options.hpp \
	src/engine/orientation.cpp src/engine/orientation.hpp \
	src/engine/own_lines.cpp src/engine/own_lines.hpp \
	src/engine/place.cpp src/engine/place.hpp \
	src/engine/progress.hpp \
	src/engine/read_pages.cpp src/engine/read_pages.hpp \
	src/engine/recognise.cpp src/engine/recognise.hpp \
	src/engine/records.cpp src/engine/records.hpp \
	src/engine/reread.cpp \
	src/engine/ribbons.cpp src/engine/ribbons.hpp \
	src/engine/search.cpp src/engine/search.hpp \
	src/engine/stage_clock.hpp \
	src/engine/stages.hpp \
	src/engine/strips.cpp src/engine/strips.hpp \
	src/engine/strokes.cpp src/engine/strokes.hpp \
	src/engine/sureness.cpp src/engine/sureness.hpp \
	src/engine/table_input.cpp src/engine/table_input.hpp \
	src/engine/warnings.cpp
