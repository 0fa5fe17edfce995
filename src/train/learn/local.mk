libtrain_la_SOURCES += \
	src/train/learn/batches.cpp src/train/learn/batches.hpp \
	src/train/learn/checkpoint.cpp src/train/learn/checkpoint.hpp \
	src/train/learn/checksum.hpp \
	src/train/learn/columns.cpp src/train/learn/columns.hpp \
	src/train/learn/ctc.cpp src/train/learn/ctc.hpp \
	src/train/learn/distortion.cpp src/train/learn/distortion.hpp \
	src/train/learn/validation.cpp src/train/learn/validation.hpp \
	src/train/learn/optimiser.cpp src/train/learn/optimiser.hpp \
	src/train/learn/dataset.cpp src/train/learn/dataset.hpp \
	src/train/learn/lstm.cpp src/train/learn/lstm.hpp \
	src/train/learn/net.cpp src/train/learn/net.hpp \
	src/train/learn/pass.cpp src/train/learn/pass.hpp \
	src/train/learn/random.hpp \
	src/train/learn/random_weights.cpp src/train/learn/random_weights.hpp \
	src/train/learn/rows.hpp \
	src/train/learn/sample.hpp \
	src/train/learn/schedule.cpp src/train/learn/schedule.hpp \
	src/train/learn/shape.cpp src/train/learn/shape.hpp \
	src/train/learn/line_store.cpp src/train/learn/line_store.hpp \
	src/train/learn/state.cpp src/train/learn/state.hpp \
	src/train/learn/trainer.cpp src/train/learn/trainer.hpp
