EXTRA_DIST += bench/confidence.py bench/line_accuracy.py bench/sentences.tsv bench/speed.py

EXTRA_DIST += bench/training.py

# make bench [IMAGES='FILE...'] [BENCHFLAGS='-l LANG --psm N --rounds N']
.PHONY: bench
bench: tests/checkasm$(EXEEXT) standalone/recto-tesseract$(EXEEXT)
	@tests/checkasm$(EXEEXT) --bench
	@echo
	@python3 $(top_srcdir)/bench/speed.py standalone/recto-tesseract$(EXEEXT) $(IMAGES) $(BENCHFLAGS)
