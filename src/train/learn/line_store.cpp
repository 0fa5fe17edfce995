#include "train/learn/line_store.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/error.hpp"
#include "train/learn/checksum.hpp"
#include "train/learn/ctc.hpp"

namespace recto::train {
namespace {

// Before each line. Only this process reads the file, so numbers are stored as they are.
struct Header {
  size_t text_size;
  size_t label_count;
  size_t height;
};

// Calls move(bytes done) until all are. A failure leaves errno set.
template <typename Move>
bool move_all(size_t size, const Move& move) {
  for (size_t done = 0; done < size;) {
    errno = EIO;
    const ssize_t moved = move(done);
    if (moved <= 0 && errno != EINTR) return false;
    if (moved > 0) done += size_t(moved);
  }
  return true;
}

}  // namespace

LineStore::LineStore(std::string folder) : folder_(std::move(folder)) {
  std::string path = folder_ + "/.recto-lines-XXXXXX";
  descriptor_ = mkstemp(path.data());
  if (descriptor_ < 0) fail("write");
  unlink(path.c_str());
}

LineStore::~LineStore() { close(descriptor_); }

StoredLine LineStore::add(const PreparedLine& line) {
  const Header header{line.text.size(), line.labels.size(), size_t(line.pixels.height())};
  std::string record;
  const auto append = [&](const auto* first, size_t count) {
    if (count > 0) record.append(reinterpret_cast<const char*>(first), count * sizeof *first);
  };
  append(&header, 1);
  append(line.text.data(), header.text_size);
  append(line.labels.data(), header.label_count);
  for (int y = 0; y < line.pixels.height(); ++y) append(line.pixels.row(y), line.pixels.width());

  const bool written = move_all(record.size(), [&](size_t done) {
    return pwrite(descriptor_, &record[done], record.size() - done, off_t(size_ + int64_t(done)));
  });
  if (!written) fail("write");
  const StoredLine stored{size_, line.pixels.width(), fewest_steps(line.labels),
                          checksum_of(line.pixels, line.text)};
  size_ += int64_t(record.size());
  return stored;
}

PreparedLine LineStore::read(const StoredLine& stored) const {
  int64_t offset = stored.offset;
  const auto take = [&](auto* first, size_t count) {
    const size_t size = count * sizeof *first;
    const bool taken = move_all(size, [&](size_t done) {
      return pread(descriptor_, reinterpret_cast<char*>(first) + done, size - done,
                   off_t(offset + int64_t(done)));
    });
    if (!taken) fail("read");
    offset += int64_t(size);
  };
  Header header{};
  take(&header, 1);
  PreparedLine line{Plane(stored.width, int(header.height)), std::string(header.text_size, ' '),
                    std::vector<int>(header.label_count)};
  take(line.text.data(), header.text_size);
  take(line.labels.data(), header.label_count);
  for (int y = 0; y < line.pixels.height(); ++y) take(line.pixels.row(y), stored.width);
  return line;
}

void LineStore::fail(const char* action) const {
  throw Error(Status::io, folder_ + ": cannot " + action + " the working copy of the lines: " +
                              std::generic_category().message(errno) +
                              "; put the model in a folder that can be written and has room");
}

}  // namespace recto::train
