// The text of the kernels, which is part of the library.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recto::opencl {

// The .cl files, one after another. make writes its definition.
extern const char embedded_kernels[];

// The same, after definitions of the constants that they share with the CPU's code.
std::string kernel_source();

// Options for the compiler of a device with these extensions, the fastest first.
std::vector<std::string> option_sets_for(std::string_view extensions);

}  // namespace recto::opencl
