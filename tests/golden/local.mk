TESTS += tests/golden/golden_test.py
EXTRA_DIST += tests/golden/golden_test.py tests/golden/draw_pages.py tests/golden/pages

golden: recto$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) RECTO_REWRITE_GOLDEN=1 $(PY_LOG_COMPILER) \
	  $(top_srcdir)/tests/golden/golden_test.py

# The pictures of docs/architecture.md.
EXTRA_PROGRAMS += tests/draw-stages
CLEANFILES += tests/draw-stages$(EXEEXT)
tests_draw_stages_SOURCES = tests/golden/draw_stages.cpp
tests_draw_stages_LDADD = libcore.la
stage_page = $(top_srcdir)/tests/golden/pages/bulletin.eng.png
stage-pictures: tests/draw-stages$(EXEEXT) recto$(EXEEXT)
	tests/draw-stages$(EXEEXT) $(stage_page) $(top_srcdir)/docs/stages
	./recto$(EXEEXT) --force -f drawing -o $(top_srcdir)/docs/stages/result.png $(stage_page)
	cp $(stage_page) $(top_srcdir)/docs/stages/page.png

# For models/filter/fit_filter.py.
EXTRA_PROGRAMS += models/filter/line-features
CLEANFILES += models/filter/line-features$(EXEEXT)
EXTRA_DIST += models/filter/README.md models/filter/fit_filter.py models/filter/plain_pages.py \
	models/filter/trees.inc
models_filter_line_features_SOURCES = models/filter/features.cpp
models_filter_line_features_LDADD = libcore.la
