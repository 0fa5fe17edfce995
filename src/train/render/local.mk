libtrain_la_SOURCES += \
	src/train/render/canvas.cpp src/train/render/canvas.hpp \
	src/train/render/choice.hpp \
	src/train/render/corpus.cpp src/train/render/corpus.hpp \
	src/train/render/fonts.cpp src/train/render/fonts.hpp \
	src/train/render/frame.cpp src/train/render/frame.hpp \
	src/train/render/jpeg.cpp src/train/render/jpeg.hpp \
	src/train/render/marks.cpp src/train/render/marks.hpp \
	src/train/render/rasteriser.cpp src/train/render/rasteriser.hpp \
	src/train/render/renderer.cpp src/train/render/renderer.hpp \
	src/train/render/styles.cpp src/train/render/styles.hpp \
	src/train/render/typeset.cpp src/train/render/typeset.hpp \
	src/train/render/wear.cpp src/train/render/wear.hpp
