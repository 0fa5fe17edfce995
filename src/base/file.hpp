// The bytes of an input, wherever they come from.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace recto {

// Copies share the bytes, which stay where they are until the last copy is gone.
class FileBytes {
 public:
  FileBytes() = default;

  // Maps a regular file and reads anything else, such as a pipe, to its end. Throws Status::io for
  // a file that is missing, unreadable, empty or a folder, and Status::limit past `max_bytes`.
  static FileBytes open(const std::string& path, int64_t max_bytes);

  static FileBytes own(std::vector<uint8_t> bytes);
  // `bytes` must outlive every copy.
  static FileBytes borrow(std::span<const uint8_t> bytes);

  [[nodiscard]] std::span<const uint8_t> bytes() const { return bytes_; }

  // Lets the system take back the memory of a mapped file, so that a long one does not pile up.
  // The bytes stay valid, also for other threads: they are fetched again when they are next read.
  void release_memory() const;

 private:
  static FileBytes from_descriptor(int descriptor, const std::string& name, int64_t max_bytes);

  std::shared_ptr<void> owner_;
  std::span<const uint8_t> bytes_;
  bool mapped_ = false;
};

}  // namespace recto
