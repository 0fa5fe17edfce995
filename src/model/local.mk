libcore_la_SOURCES += \
	src/model/built_in.hpp \
	src/model/charset.cpp src/model/charset.hpp \
	src/model/config.cpp src/model/config.hpp \
	src/model/container.cpp \
	src/model/dawg.cpp src/model/dawg.hpp \
	src/model/file_format.hpp \
	src/model/language_codes.cpp src/model/language_codes.hpp \
	src/model/layer_types.hpp \
	src/model/matrix.cpp \
	src/model/model.cpp src/model/model.hpp \
	src/model/network_file.cpp \
	src/model/ngrams.cpp src/model/ngrams.hpp \
	src/model/profile.cpp src/model/profile.hpp \
	src/model/recoder.cpp src/model/recoder.hpp \
	src/model/search.cpp src/model/search.hpp \
	src/model/weights.hpp

profile_tables = $(srcdir)/profiles/scripts.txt $(srcdir)/profiles/languages.txt \
	$(srcdir)/profiles/families.txt
EXTRA_DIST += profiles
nodist_libcore_la_SOURCES = src/model/profile_tables.cpp
CLEANFILES += src/model/profile_tables.cpp

src/model/profile_tables.cpp: $(srcdir)/profiles/compile.awk $(profile_tables)
	$(AM_V_GEN)$(MKDIR_P) src/model && \
	  LC_ALL=C $(AWK) -f $(srcdir)/profiles/compile.awk $(profile_tables) >$@.part && mv $@.part $@

nodist_libcore_la_SOURCES += src/model/latin_file.cpp src/model/ngrams_file.cpp
CLEANFILES += src/model/latin_file.cpp src/model/ngrams_file.cpp

src/model/latin_file.cpp: $(srcdir)/models/latin.traineddata $(srcdir)/scripts/embed
	$(AM_V_GEN)$(MKDIR_P) src/model && \
	  $(srcdir)/scripts/embed latin_file $(srcdir)/models/latin.traineddata >$@.part && mv $@.part $@

src/model/ngrams_file.cpp: $(srcdir)/models/languages.ngrams $(srcdir)/scripts/embed
	$(AM_V_GEN)$(MKDIR_P) src/model && \
	  $(srcdir)/scripts/embed ngrams_file $(srcdir)/models/languages.ngrams >$@.part && mv $@.part $@
