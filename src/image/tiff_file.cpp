#include "image/tiff_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

namespace recto {

struct TiffFile::Descriptor {
  explicit Descriptor(const std::string& path)
      : number(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  int number;
};

void TiffFile::prefer_reading(const std::string& path) {
  auto opened = std::make_shared<const Descriptor>(path);
  struct stat status {};
  if (fstat(opened->number, &status) == 0 && S_ISREG(status.st_mode) &&
      uint64_t(status.st_size) == bytes_.size()) {
    descriptor_ = std::move(opened);
  }
}

size_t TiffFile::copy(uint64_t offset, std::span<uint8_t> to) const {
  if (offset >= bytes_.size()) return 0;
  const size_t count = std::min(to.size(), bytes_.size() - size_t(offset));
  if (!descriptor_) {
    std::copy_n(bytes_.data() + offset, count, to.begin());
    return count;
  }
  size_t done = 0;
  for (ssize_t more = 1; more > 0 && done < count; done += size_t(std::max<ssize_t>(more, 0))) {
    more = pread(descriptor_->number, to.data() + done, count - done, off_t(offset + done));
  }
  return done;
}

}  // namespace recto
