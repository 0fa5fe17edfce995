# Only recto-train links this, which keeps FriBidi, Expat and the font libraries out of librecto.
noinst_LTLIBRARIES += libtrain.la
libtrain_la_LIBADD = libcore.la $(TRAIN_LIBS)
libtrain_la_SOURCES = \
	src/train/truth/bidi.cpp src/train/truth/bidi.hpp \
	src/train/truth/cut_line.cpp src/train/truth/cut_line.hpp \
	src/train/truth/files.cpp src/train/truth/files.hpp \
	src/train/truth/lstmf.cpp src/train/truth/lstmf.hpp \
	src/train/truth/page_truth.cpp src/train/truth/page_truth.hpp \
	src/train/truth/rendered_index.cpp src/train/truth/rendered_index.hpp \
	src/train/truth/transcription.cpp src/train/truth/transcription.hpp \
	src/train/truth/truth.cpp src/train/truth/truth.hpp \
	src/train/truth/xml.cpp src/train/truth/xml.hpp \
	src/train/model/byte_writer.hpp \
	src/train/model/characters.cpp src/train/model/characters.hpp \
	src/train/model/trainable_model.cpp src/train/model/trainable_model.hpp \
	src/train/model/model_file.cpp src/train/model/model_file.hpp \
	src/train/model/properties.cpp src/train/model/properties.hpp \
	src/train/model/float_weights.hpp \
	src/train/model/start.cpp src/train/model/start.hpp \
	src/train/model/vgsl.cpp src/train/model/vgsl.hpp \
	src/train/report/evaluation.cpp src/train/report/evaluation.hpp \
	src/train/report/log.cpp src/train/report/log.hpp \
	src/train/report/plain_text.cpp src/train/report/plain_text.hpp \
	src/train/report/error_counter.cpp src/train/report/error_counter.hpp

include src/train/kernels/local.mk
include src/train/learn/local.mk
include src/train/render/local.mk
