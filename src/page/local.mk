libcore_la_SOURCES += src/page/page.hpp
