// Descriptors, the identity of files, and reading them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace recto::cli {

// Closes its descriptor, if it has one.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

// The device and the inode, which are the same for every path that leads to one file.
using FileId = std::pair<uint64_t, uint64_t>;

// Nothing unless `path` leads to a regular file.
std::optional<FileId> file_id(const std::string& path);
std::optional<FileId> file_id(int descriptor);

bool is_folder(const std::string& path);
// In no order. Sets `error` if some or all could not be listed.
std::vector<std::string> names_in(const std::string& folder, std::error_code& error);
// The last part of the full path, also for "." and "scans/".
std::string last_name(const std::string& path);
bool have_same_extension(const std::string& a, const std::string& b);

// For both, "-" is standard input.
inline std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}
std::string read_input(const std::string& path);

// The lines of a text file.
std::vector<std::string> read_lines(const std::string& path);

// Empty if the file cannot be read. A negative offset counts from its end.
std::string part_of(const std::string& path, int64_t offset, size_t size);
inline std::string head_of(const std::string& path) { return part_of(path, 0, 4096); }

// The paths in a list: its lines, or what `find -print0` writes. `name` is for messages.
std::vector<std::string> listed_paths(std::string_view list, const std::string& name);

}  // namespace recto::cli
