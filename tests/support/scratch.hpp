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
  Scratch() { ck_assert_ptr_nonnull(mkdtemp(path_.data())); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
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
  std::string path_ = (std::filesystem::temp_directory_path() / "recto-XXXXXX").string();
};

}  // namespace recto::test
