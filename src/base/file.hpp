// The bytes of an input, wherever they come from.
//
// Users' files are read and not mapped: touching a mapped file that has been cut short raises
// SIGBUS, which a library cannot catch.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace recto {

// All of a file, in memory. Copies share the bytes, which stay in place until the last is gone.
class FileBytes {
 public:
  FileBytes() = default;

  // Throws Status::io for a file that is missing, unreadable, empty or a folder, and Status::limit
  // past `max_bytes`. Only a file that a package manager installed is mapped.
  static FileBytes open(const std::string& path, int64_t max_bytes);

  static FileBytes own(std::vector<uint8_t> bytes);
  // `bytes` must outlive every copy.
  static FileBytes borrow(std::span<const uint8_t> bytes);

  [[nodiscard]] std::span<const uint8_t> bytes() const { return bytes_; }

 private:
  friend class InputFile;

  std::shared_ptr<void> owner_;
  std::span<const uint8_t> bytes_;
};

// A file that is read a part at a time, so that a long one takes no more memory than a short one.
// Copies share it, and any threads may read at once.
class InputFile {
 public:
  InputFile() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): bytes in memory serve wherever a file does.
  InputFile(FileBytes bytes) : memory_(std::move(bytes)), size_(memory_.bytes().size()) {}

  // A small file or a pipe is read at once. Any other stays open. Throws as FileBytes::open() does.
  static InputFile open(const std::string& path);

  // As it was when the file was opened.
  [[nodiscard]] uint64_t size() const { return size_; }
  [[nodiscard]] bool in_memory() const { return descriptor_ == nullptr; }

  // For the callbacks of other libraries. Returns how many bytes there were.
  size_t read(uint64_t offset, std::span<uint8_t> to) const noexcept;
  // Throws Status::io if the file has become shorter, which explains whatever a short read caused.
  void check_whole() const;

  // Fewer than `count` only where size() ends. Throws Status::io, without the file's name.
  [[nodiscard]] FileBytes bytes(uint64_t offset, uint64_t count) const;
  [[nodiscard]] FileBytes all() const { return bytes(0, size_); }

 private:
  friend class FileBytes;
  struct Descriptor;

  static InputFile open_unread(const std::string& path, int64_t max_bytes);

  FileBytes memory_;
  std::shared_ptr<const Descriptor> descriptor_;
  uint64_t size_ = 0;
};

}  // namespace recto
