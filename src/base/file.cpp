#include "base/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "base/error.hpp"

namespace recto {
namespace {

[[noreturn]] void throw_system_error(const std::string& name, int number) {
  switch (number) {
    case ENOENT:
    case ENOTDIR:
      throw Error(Status::io, name + ": no such file; check the name and the folder");
    case EACCES:
      throw Error(Status::io, name + ": permission denied; make the file readable");
    case EISDIR:
      throw Error(Status::io, name + ": this is a folder; name a file in it");
    default:
      throw Error(Status::io, name + ": cannot read (" + std::generic_category().message(number) +
                                  "); check the file and its disk");
  }
}

void check_size(const std::string& name, int64_t size, int64_t max_bytes) {
  const int64_t limit = std::min<int64_t>(max_bytes, PTRDIFF_MAX);
  if (size > limit) {
    throw Error(Status::limit, name + ": the file is larger than the limit of " +
                                   std::to_string(limit) +
                                   " bytes; check that it is the right one");
  }
}

std::vector<uint8_t> read_to_end(int descriptor, const std::string& name, int64_t max_bytes) {
  std::vector<uint8_t> bytes;
  std::array<uint8_t, 16384> piece{};
  for (;;) {
    const ssize_t count = read(descriptor, piece.data(), piece.size());
    if (count == 0) return bytes;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw_system_error(name, errno);
    check_size(name, int64_t(bytes.size()) + count, max_bytes);
    bytes.insert(bytes.end(), piece.begin(), piece.begin() + count);
  }
}

}  // namespace

FileBytes FileBytes::from_descriptor(int descriptor, const std::string& name, int64_t max_bytes) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) throw_system_error(name, errno);
  if (S_ISDIR(status.st_mode)) throw_system_error(name, EISDIR);

  if (S_ISREG(status.st_mode) && status.st_size > 0 && lseek(descriptor, 0, SEEK_CUR) == 0) {
    check_size(name, status.st_size, max_bytes);
    const auto size = size_t(status.st_size);
    void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (start != MAP_FAILED) {  // Some file systems cannot map, but can still be read.
      FileBytes file;
      file.owner_.reset(start, [size](void* mapping) { munmap(mapping, size); });
      file.bytes_ = {static_cast<const uint8_t*>(start), size};
      file.mapped_ = true;
      return file;
    }
  }

  FileBytes file = own(read_to_end(descriptor, name, max_bytes));
  if (file.bytes_.empty()) {
    throw Error(Status::io, name + ": the file is empty; copy or make it again");
  }
  return file;
}

FileBytes FileBytes::open(const std::string& path, int64_t max_bytes) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_system_error(path, errno);
  const auto close_it = [](const int* open_one) { close(*open_one); };
  const std::unique_ptr<const int, decltype(close_it)> closer(&descriptor, close_it);
  return from_descriptor(descriptor, path, max_bytes);
}

FileBytes FileBytes::own(std::vector<uint8_t> bytes) {
  auto kept = std::make_shared<std::vector<uint8_t>>(std::move(bytes));
  FileBytes file = borrow(*kept);
  file.owner_ = std::move(kept);
  return file;
}

FileBytes FileBytes::borrow(std::span<const uint8_t> bytes) {
  FileBytes file;
  file.bytes_ = bytes;
  return file;
}

void FileBytes::release_memory() const {
  if (mapped_) madvise(owner_.get(), bytes_.size(), MADV_DONTNEED);
}

}  // namespace recto
