# The programs that read use nothing of the library but its public interface: linking librecto
# proves it.
noinst_LTLIBRARIES += libcli.la
libcli_la_SOURCES = \
	src/cli/common/document.cpp src/cli/common/document.hpp \
	src/cli/common/figure_folder.cpp src/cli/common/figure_folder.hpp \
	src/cli/common/files.cpp src/cli/common/files.hpp \
	src/cli/common/limits.hpp \
	src/cli/common/options.cpp src/cli/common/options.hpp \
	src/cli/common/output_file.cpp src/cli/common/output_file.hpp \
	src/cli/common/pictures.cpp src/cli/common/pictures.hpp \
	src/cli/common/program.cpp src/cli/common/program.hpp \
	src/cli/common/status_line.cpp src/cli/common/status_line.hpp \
	src/cli/common/text.hpp \
	src/cli/input/pages.cpp src/cli/input/pages.hpp \
	src/cli/input/sources.cpp src/cli/input/sources.hpp

bin_PROGRAMS += recto recto-tesseract

recto_LDADD = libcli.la librecto.la
recto_SOURCES = \
	src/cli/recto/batch.cpp src/cli/recto/batch.hpp \
	src/cli/recto/main.cpp \
	src/cli/recto/output_tree.cpp src/cli/recto/output_tree.hpp \
	src/cli/recto/plan.cpp src/cli/recto/plan.hpp \
	src/cli/recto/settings.cpp src/cli/recto/settings.hpp

# What recto-tesseract shares with the stand-in for libtesseract.
noinst_LTLIBRARIES += libdropin.la
libdropin_la_SOURCES = \
	src/cli/tesseract/configs.cpp src/cli/tesseract/configs.hpp \
	src/cli/tesseract/ignored_variables.cpp \
	src/cli/tesseract/input.cpp src/cli/tesseract/input.hpp \
	src/cli/tesseract/settings.cpp src/cli/tesseract/settings.hpp \
	src/cli/tesseract/surveyor.hpp \
	src/cli/tesseract/variables.cpp src/cli/tesseract/variables.hpp

recto_tesseract_LDADD = libdropin.la libcli.la librecto.la
recto_tesseract_SOURCES = \
	src/cli/tesseract/arguments.cpp src/cli/tesseract/arguments.hpp \
	src/cli/tesseract/main.cpp \
	src/cli/tesseract/modes.cpp src/cli/tesseract/modes.hpp \
	src/cli/tesseract/session.cpp src/cli/tesseract/session.hpp

# Training needs more than the public interface has, so this program holds its own copy of the
# library.
bin_PROGRAMS += recto-train
recto_train_LDADD = libcli.la libapi.la libtrain.la
recto_train_SOURCES = \
	src/cli/train/commands.cpp src/cli/train/commands.hpp \
	src/cli/train/eval.cpp \
	src/cli/train/fit.cpp \
	src/cli/train/fit_report.cpp src/cli/train/fit_report.hpp \
	src/cli/train/inspect.cpp \
	src/cli/train/line_images.cpp src/cli/train/line_images.hpp \
	src/cli/train/lines.cpp \
	src/cli/train/main.cpp \
	src/cli/train/render.cpp

# In the build tree the programs are Libtool's shell scripts, which take longer to start than a
# small image takes to read. `make standalone` links the library into copies that need no install.
STANDALONE = standalone/recto$(EXEEXT) standalone/recto-tesseract$(EXEEXT)
EXTRA_PROGRAMS += standalone/recto standalone/recto-tesseract
CLEANFILES += $(STANDALONE)
standalone_recto_SOURCES = $(recto_SOURCES)
standalone_recto_LDADD = libcli.la libapi.la libcore.la
standalone_recto_tesseract_SOURCES = $(recto_tesseract_SOURCES)
standalone_recto_tesseract_LDADD = libdropin.la $(standalone_recto_LDADD)

.PHONY: standalone
standalone: $(STANDALONE)

dist_man1_MANS = man/recto.1 man/recto-tesseract.1 man/recto-train.1
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = completions/recto.bash completions/recto-tesseract.bash \
	completions/recto-train.bash
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = completions/_recto

# The name `tesseract` lives in a folder of its own, for users to put on their PATH if they wish.
# Libtool does not refresh the loader's cache, without which /usr/local/lib is not searched.
install-exec-hook:
	$(MKDIR_P) '$(DESTDIR)$(pkglibexecdir)'
	cd '$(DESTDIR)$(pkglibexecdir)' && rm -f tesseract && \
	  program='$(bindir)'/`echo recto-tesseract | sed '$(transform)'`$(EXEEXT) && \
	  { ln -sr '$(DESTDIR)'"$$program" tesseract 2>/dev/null || $(LN_S) "$$program" tesseract; }
	@if test -z '$(DESTDIR)' && test -w /etc/ld.so.cache && \
	  grep -qsx '$(libdir)' /etc/ld.so.conf /etc/ld.so.conf.d/*; then /sbin/ldconfig; fi

uninstall-hook:
	rm -f '$(DESTDIR)$(pkglibexecdir)/tesseract'
