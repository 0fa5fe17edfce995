libcore_la_SOURCES += \
	src/device/accelerator.hpp \
	src/device/choice.cpp src/device/choice.hpp \
	src/device/devices.hpp

if !HAVE_OPENCL
libcore_la_SOURCES += src/device/cpu_only.cpp
endif
