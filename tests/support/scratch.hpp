// A folder for a test's own files, which goes away with it.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "support/check.hpp"

namespace recto::test {

class Scratch {
 public:
  // It is two levels down, since a page's image is also looked for in the folder above its truth.
  Scratch() {
    ck_assert_ptr_nonnull(mkdtemp(outer_.data()));
    path_ = outer_ + "/scratch";
    std::filesystem::create_directory(path_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(outer_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

  // Makes the folders in `name` too, and returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) {
    const std::filesystem::path file = path_ + '/' + name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file.string();
  }

 private:
  std::string outer_ = (std::filesystem::temp_directory_path() / "recto-XXXXXX").string();
  std::string path_;
};

}  // namespace recto::test
