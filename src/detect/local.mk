libcore_la_SOURCES += \
	src/detect/cell_map.hpp \
	src/detect/cell_network.cpp src/detect/cell_network.hpp \
	src/detect/context.hpp \
	src/detect/detected_line.hpp \
	src/detect/detector.cpp src/detect/detector.hpp \
	src/detect/features.cpp src/detect/features.hpp \
	src/detect/scaling.cpp src/detect/scaling.hpp \
	src/detect/selection.cpp src/detect/selection.hpp \
	src/detect/tracing.cpp src/detect/tracing.hpp \
	src/detect/vectors.hpp

nodist_libcore_la_SOURCES += src/detect/detector_file.cpp
CLEANFILES += src/detect/detector_file.cpp

src/detect/detector_file.cpp: $(srcdir)/models/detector/detector.model $(srcdir)/scripts/embed
	$(AM_V_GEN)$(MKDIR_P) src/detect && \
	  $(srcdir)/scripts/embed detector_file $(srcdir)/models/detector/detector.model >$@.part && \
	  mv $@.part $@
