#include "base/module.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <string>
#include <system_error>

#include "base/error.hpp"

namespace recto {
namespace {

namespace fs = std::filesystem;

// Modules share private types with the library, so each release has its own folder.
constexpr char folder_name[] = "recto-" PACKAGE_VERSION;

// Beside the library, so that a build tree or a moved installation finds its own. Programs that
// hold the library's code, such as recto-train, are installed elsewhere and use the configured one.
fs::path module_folder() {
  Dl_info info{};
  std::error_code failed;
  fs::path holder = dladdr(folder_name, &info) != 0 ? info.dli_fname : "";
  // For a program, glibc gives argv[0], which may name any file.
  if (!holder.filename().string().starts_with("librecto.")) {
    holder = fs::read_symlink("/proc/self/exe", failed);
  }
  const fs::path beside = holder.parent_path() / folder_name;
  return !failed && fs::is_directory(beside, failed) ? beside
                                                     : fs::path(RECTO_LIBDIR) / folder_name;
}

}  // namespace

std::string module_file(const std::string& name) { return module_folder() / name; }

void* load_module(const char* name) {
  const std::string path = module_file(std::string("librecto_") + name + ".so");
  void* const module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const entry =
      module != nullptr ? dlsym(module, (std::string("recto_module_") + name).c_str()) : nullptr;
  if (entry != nullptr) return entry;
  const char* const reason = dlerror();
  throw Error(Status::unsupported,
              std::string("Recto's ") + name + " module cannot be loaded (" +
                  (reason != nullptr ? reason : "no reason is given") + ")",
              "install Recto and the libraries that it needs again");
}

}  // namespace recto
