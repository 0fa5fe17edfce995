# Parsing the standard headers would take a third of a build's time, so it is done once.
# configure copies the header to the build folder, since the compiler looks for NAME.gch beside it.
if PRECOMPILE
# With -fPIC, the objects of libraries and of programs can use the same one.
precompiled_cxxflags = -fPIC -include precompiled.hpp
BUILT_SOURCES += precompiled.hpp.gch
CLEANFILES += precompiled.hpp.gch

precompiled.hpp.gch: precompiled.hpp
	$(AM_V_GEN)$(CXX) $(CPPFLAGS) $(LARGE_FILE_CPPFLAGS) $(common_cxxflags) -fPIC $(CXXFLAGS) \
	  $(PRECOMPILE_CXXFLAGS) -x c++-header -c precompiled.hpp -o $@
endif

# Only `all`, `check` and `install` make these first. scripts/build does so for any target.
built-sources: $(BUILT_SOURCES)

# Turns a list of files into a translation unit that includes their sources. Character 35 is the
# number sign, which would start a comment here.
as_includes = $(AWK) '/\.cpp$$/ { printf "%cinclude \"%s\"\n", 35, substr($$0, 5) }'
