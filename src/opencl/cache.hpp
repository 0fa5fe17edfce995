// Files in the user's cache folder. If one is lost or damaged, that costs only time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace recto::opencl {

// A file holds its whole key and a checksum, so it is never taken for another, nor read if damaged.
class CacheEntry {
 public:
  // `kind` starts the file's name. `key` is all that the contents depend on.
  CacheEntry(std::string_view kind, std::string_view key);

  [[nodiscard]] std::optional<std::string> read() const;

  // Replaces the file in one step, so that others see the old or the new. Returns whether it did.
  bool write(std::string_view contents) const;

  // Empty if the user has no cache folder.
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string header_;
  std::string path_;
};

}  // namespace recto::opencl
