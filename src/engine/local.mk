libcore_la_SOURCES += \
	src/engine/assemble.cpp src/engine/assemble.hpp \
	src/engine/attempt.cpp src/engine/attempt.hpp \
	src/engine/blanks.cpp src/engine/blanks.hpp \
	src/engine/engine.cpp src/engine/engine.hpp \
	src/engine/framing.cpp src/engine/framing.hpp \
	src/engine/initials.cpp src/engine/initials.hpp \
	src/engine/job.cpp src/engine/job.hpp \
	src/engine/judge.cpp src/engine/judge.hpp \
	src/engine/junk.cpp src/engine/junk.hpp \
	src/engine/options.hpp \
	src/engine/orientation.cpp src/engine/orientation.hpp \
	src/engine/place.cpp src/engine/place.hpp \
	src/engine/progress.cpp src/engine/progress.hpp \
	src/engine/read_pages.cpp src/engine/read_pages.hpp \
	src/engine/recognise.cpp src/engine/recognise.hpp \
	src/engine/script.cpp src/engine/script.hpp \
	src/engine/second_look.cpp src/engine/second_look.hpp \
	src/engine/sideways.cpp src/engine/sideways.hpp \
	src/engine/stage_clock.hpp \
	src/engine/strips.cpp src/engine/strips.hpp \
	src/engine/survey.cpp src/engine/survey.hpp \
	src/engine/warnings.cpp src/engine/warnings.hpp
