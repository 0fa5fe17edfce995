TESTS += tests/golden/golden_test.py
EXTRA_DIST += tests/golden/golden_test.py tests/golden/draw_pages.py tests/golden/pages

golden: recto$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) RECTO_REWRITE_GOLDEN=1 $(PY_LOG_COMPILER) \
	  $(top_srcdir)/tests/golden/golden_test.py
