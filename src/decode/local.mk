libcore_la_SOURCES += \
	src/decode/alphabet.cpp src/decode/alphabet.hpp \
	src/decode/beam.cpp src/decode/beam.hpp \
	src/decode/calibration.cpp src/decode/calibration.hpp \
	src/decode/confidence.cpp src/decode/confidence.hpp \
	src/decode/costs.hpp \
	src/decode/decoder.cpp src/decode/decoder.hpp \
	src/decode/identify.cpp src/decode/identify.hpp \
	src/decode/latin_words.cpp src/decode/latin_words.hpp \
	src/decode/lexicon.cpp src/decode/lexicon.hpp \
	src/decode/log_sum.hpp \
	src/decode/long_s.cpp src/decode/long_s.hpp \
	src/decode/merge.cpp src/decode/merge.hpp \
	src/decode/ngram_prior.cpp src/decode/ngram_prior.hpp \
	src/decode/options.hpp \
	src/decode/reading.hpp \
	src/decode/reading_order.cpp src/decode/reading_order.hpp \
	src/decode/scripts.cpp src/decode/scripts.hpp \
	src/decode/tidy.cpp src/decode/tidy.hpp \
	src/decode/vote.cpp \
	src/decode/word_lists.cpp src/decode/word_lists.hpp \
	src/decode/words.cpp src/decode/words.hpp
