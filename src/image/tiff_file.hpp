// The bytes of a TIFF, and for a long one a way to read them that does not map them.
//
// Touching a mapped byte may map the 2 MiB around it, for each thread, which is as much memory as
// a small page needs.
#pragma once

#include <memory>
#include <string>

#include "image/bytes.hpp"

namespace recto {

class TiffFile {
 public:
  TiffFile() = default;
  explicit TiffFile(Bytes bytes) : bytes_(bytes) {}

  // From now on copy() reads from `path`, if that is still a regular file of this size.
  void prefer_reading(const std::string& path);

  [[nodiscard]] Bytes bytes() const { return bytes_; }
  [[nodiscard]] bool is_read() const { return descriptor_ != nullptr; }

  // Returns how many bytes there were.
  size_t copy(uint64_t offset, std::span<uint8_t> to) const;

 private:
  struct Descriptor;

  Bytes bytes_;
  std::shared_ptr<const Descriptor> descriptor_;
};

}  // namespace recto
