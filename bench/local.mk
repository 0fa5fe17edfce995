EXTRA_DIST += bench/confidence.py bench/language_accuracy.py bench/line_accuracy.py bench/sentences.tsv \
	bench/speed.py

EXTRA_DIST += bench/beside_rapidocr.py bench/pages.py bench/score_pages.py bench/threads.py \
	bench/python_speed.py bench/training.py

# make bench [IMAGES='FILE...'] [BENCHFLAGS='-l LANG --psm N --rounds N']
.PHONY: bench
bench: tests/checkasm$(EXEEXT) standalone/recto-tesseract$(EXEEXT)
	@tests/checkasm$(EXEEXT) --bench
	@echo
	@python3 $(top_srcdir)/bench/speed.py standalone/recto-tesseract$(EXEEXT) $(IMAGES) $(BENCHFLAGS)

# make calibration TRUTH='FOLDER...': see models/README.md.
EXTRA_PROGRAMS += models/calibrate
CLEANFILES += models/calibrate$(EXEEXT)
models_calibrate_SOURCES = models/calibrate.cpp
models_calibrate_LDADD = libtrain.la
.PHONY: calibration
calibration: models/calibrate$(EXEEXT)
	models/calibrate$(EXEEXT) $(srcdir)/models/latin.traineddata $(TRUTH) >calibration.part
	mv calibration.part $(srcdir)/src/decode/calibration.cpp

# make bench-reliability [BENCHFLAGS='PART... --rounds N']
EXTRA_DIST += bench/awkward_pages.py bench/reliability.py
EXTRA_PROGRAMS += bench/stop
CLEANFILES += bench/stop$(EXEEXT)
bench_stop_SOURCES = bench/stop.cpp
bench_stop_LDADD = libapi.la libcore.la
.PHONY: bench-reliability
bench-reliability: bench/stop$(EXEEXT) standalone/recto$(EXEEXT)
	@$${PYTHON:-python3} $(top_srcdir)/bench/reliability.py . $(BENCHFLAGS)
