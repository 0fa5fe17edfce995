libcore_la_SOURCES += \
	src/structure/roles/code.cpp \
	src/structure/roles/continuation.cpp \
	src/structure/roles/features.cpp src/structure/roles/features.hpp \
	src/structure/roles/forests.inc \
	src/structure/roles/letters.hpp \
	src/structure/roles/levels.cpp \
	src/structure/roles/line_ends.cpp \
	src/structure/roles/markers.cpp src/structure/roles/markers.hpp \
	src/structure/roles/measured.cpp src/structure/roles/measured.hpp \
	src/structure/roles/page_sequence.cpp src/structure/roles/page_sequence.hpp \
	src/structure/roles/roles.cpp src/structure/roles/roles.hpp \
	src/structure/roles/steps.hpp \
	src/structure/roles/styles.cpp src/structure/roles/styles.hpp

# For models/structure/fit_roles.py.
EXTRA_PROGRAMS += role-features
CLEANFILES += role-features$(EXEEXT)
role_features_SOURCES = models/structure/role_features.cpp
role_features_LDADD = libcore.la
