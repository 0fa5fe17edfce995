#include "base/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/error.hpp"
#include "base/memory.hpp"

namespace recto {
namespace {

Error system_error(int number) {
  switch (number) {
    case ENOENT:
    case ENOTDIR:
      return {Status::io, "no such file", "check the name and the folder"};
    case EACCES:
      return {Status::io, "permission denied", "make the file readable"};
    case EISDIR:
      return {Status::io, "this is a folder", "name a file in it"};
    default:
      return {Status::io, "cannot read (" + std::generic_category().message(number) + ")",
              "check the file and its disk"};
  }
}

void check_size(int64_t size, int64_t max_bytes) {
  if (size <= max_bytes) return;
  throw Error(Status::limit,
              "the file is larger than the limit of " + std::to_string(max_bytes) + " bytes",
              "check that it is the right one");
}

std::vector<uint8_t> read_to_end(int descriptor, int64_t max_bytes) {
  constexpr int64_t largest_pipe = int64_t{8} << 30;  // In case it never ends.
  std::vector<uint8_t> bytes;
  std::array<uint8_t, 16384> piece{};
  for (ssize_t count = 0; (count = read(descriptor, piece.data(), piece.size())) != 0;) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw system_error(errno);
    check_size(int64_t(bytes.size()) + count, std::min(max_bytes, largest_pipe));
    bytes.insert(bytes.end(), piece.begin(), piece.begin() + count);
  }
  if (bytes.empty()) throw Error(Status::io, "the file is empty", "copy or make it again");
  return bytes;
}

// Package managers replace a file and never rewrite it, as the shared libraries that they install
// require too. Reading a 4 MB model instead of mapping it would add 30% to a run on one line.
bool is_from_a_package(const std::string& path) {
  std::error_code failed;
  const std::string real = std::filesystem::canonical(path, failed).string();
  return std::ranges::any_of(
      std::array{"/usr/share/", "/usr/local/Cellar/", "/opt/homebrew/Cellar/", "/nix/store/"},
      [&](const char* folder) { return real.starts_with(folder); });
}

}  // namespace

struct InputFile::Descriptor {
  explicit Descriptor(const std::string& path)
      : number(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (number < 0) throw system_error(errno);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number); }

  [[nodiscard]] struct stat status() const {
    struct stat status {};
    if (fstat(number, &status) != 0) throw system_error(errno);
    return status;
  }

  int number;
};

InputFile InputFile::open_unread(const std::string& path, int64_t max_bytes) {
  InputFile file;
  file.descriptor_ = std::make_shared<const Descriptor>(path);
  const int number = file.descriptor_->number;
  const struct stat status = file.descriptor_->status();
  if (S_ISDIR(status.st_mode)) throw system_error(EISDIR);
  if (!S_ISREG(status.st_mode) || status.st_size == 0 || lseek(number, 0, SEEK_CUR) != 0) {
    return FileBytes::own(read_to_end(number, max_bytes));
  }
  check_size(status.st_size, max_bytes);
  file.size_ = uint64_t(status.st_size);
  return file;
}

InputFile InputFile::open(const std::string& path) {
  constexpr uint64_t small_file = 256 << 10;
  return with_file_named(path, 0, [&] {
    const InputFile file = open_unread(path, INT64_MAX);
    return file.size() <= small_file ? file.all() : file;
  });
}

size_t InputFile::read(uint64_t offset, std::span<uint8_t> to) const noexcept {
  if (offset >= size_) return 0;
  const auto count = size_t(std::min<uint64_t>(to.size(), size_ - offset));
  if (in_memory()) {
    std::copy_n(memory_.bytes().data() + offset, count, to.begin());
    return count;
  }
  constexpr size_t most_at_once = 1 << 30;  // macOS refuses 2 GiB.
  size_t done = 0;
  while (done < count) {
    const ssize_t more = pread(descriptor_->number, to.data() + done,
                               std::min(count - done, most_at_once), off_t(offset + done));
    if (more == 0 || (more < 0 && errno != EINTR)) break;
    done += size_t(std::max<ssize_t>(more, 0));
  }
  return done;
}

void InputFile::check_whole() const {
  if (in_memory() || uint64_t(descriptor_->status().st_size) >= size_) return;
  throw Error(Status::io, "the file was cut short while it was being read",
              "try again when nothing is writing to it");
}

FileBytes InputFile::bytes(uint64_t offset, uint64_t count) const {
  offset = std::min(offset, size_);
  count = std::min(count, size_ - offset);
  FileBytes part = memory_;
  if (in_memory()) {
    part.bytes_ = part.bytes_.subspan(size_t(offset), size_t(count));
    return part;
  }
  const std::shared_ptr<uint8_t> block = allocate_bytes(int64_t(count));
  if (read(offset, {block.get(), size_t(count)}) < count) {
    check_whole();
    throw system_error(EIO);
  }
  part.owner_ = block;
  part.bytes_ = {block.get(), size_t(count)};
  return part;
}

FileBytes FileBytes::open(const std::string& path, int64_t max_bytes) {
  return with_file_named(path, 0, [&] {
    const InputFile file = InputFile::open_unread(path, std::min<int64_t>(max_bytes, PTRDIFF_MAX));
    if (file.in_memory() || !is_from_a_package(path)) return file.all();
    const auto size = size_t(file.size());
    void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor_->number, 0);
    if (start == MAP_FAILED) return file.all();
    FileBytes mapped = borrow({static_cast<const uint8_t*>(start), size});
    mapped.owner_.reset(start, [size](void* mapping) { munmap(mapping, size); });
    return mapped;
  });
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

}  // namespace recto
