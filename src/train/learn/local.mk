libtrain_la_SOURCES += \
	src/train/learn/backprop.cpp src/train/learn/backprop.hpp \
	src/train/learn/batches.cpp src/train/learn/batches.hpp \
	src/train/learn/checkpoint.cpp src/train/learn/checkpoint.hpp \
	src/train/learn/checksum.hpp \
	src/train/learn/ctc.cpp src/train/learn/ctc.hpp \
	src/train/learn/dataset.cpp src/train/learn/dataset.hpp \
	src/train/learn/distortion.cpp src/train/learn/distortion.hpp \
	src/train/learn/layers/columns.cpp \
	src/train/learn/layers/layer.hpp \
	src/train/learn/layers/lstm.cpp src/train/learn/layers/lstm.hpp \
	src/train/learn/layers/softmax.cpp \
	src/train/learn/layers/strided.cpp \
	src/train/learn/line_store.cpp src/train/learn/line_store.hpp \
	src/train/learn/muon.cpp src/train/learn/muon.hpp \
	src/train/learn/optimiser.cpp src/train/learn/optimiser.hpp \
	src/train/learn/parameters.cpp src/train/learn/parameters.hpp \
	src/train/learn/random.hpp \
	src/train/learn/rows.hpp \
	src/train/learn/sample.hpp \
	src/train/learn/schedule.cpp src/train/learn/schedule.hpp \
	src/train/learn/state.cpp src/train/learn/state.hpp \
	src/train/learn/trainer.cpp src/train/learn/trainer.hpp
