// Code that needs a library which most runs do not (libqpdf, libheif, libjxl, libxlsxwriter) is a
// module, loaded on first use, since linking those would slow every start. A build without shared
// libraries links the modules in instead.
//
// A module NAME exports one function, recto_module_NAME(), which returns its table of functions.
// It cannot see librecto's own symbols. It returns errors as values, since not every C++ runtime
// matches an exception's type across libraries.
#pragma once

#include <string>

#include "config.h"

#define RECTO_MODULE_ENTRY extern "C" __attribute__((visibility("default")))

#if RECTO_LOADS_MODULES
#define RECTO_MODULE(name) \
  reinterpret_cast<decltype(&recto_module_##name)>(::recto::load_module(#name))()
#else
#define RECTO_MODULE(name) recto_module_##name()
#endif

namespace recto {

// The path of a file in the modules' folder, which need not exist.
std::string module_file(const std::string& name);

// The address of the module's function. It is never unloaded. Throws Status::unsupported.
void* load_module(const char* name);

}  // namespace recto
