#include "train/learn/line_store.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/byte_reader.hpp"
#include "train/learn/checksum.hpp"
#include "train/learn/ctc.hpp"
#include "train/model/byte_writer.hpp"

namespace recto::train {

LineStore::LineStore(std::string folder) : folder_(std::move(folder)) {
  std::string path = folder_ + "/.recto-lines-XXXXXX";
  descriptor_ = mkstemp(path.data());
  if (descriptor_ < 0) fail("write");
  unlink(path.c_str());
}

LineStore::~LineStore() { close(descriptor_); }

StoredLine LineStore::add(const PreparedLine& line) {
  const Plane& pixels = line.strip.pixels;
  ByteWriter out;
  for (const int number : {pixels.height(), line.strip.black, line.strip.white}) out.i32(number);
  for (int y = 0; y < pixels.height(); ++y) out.append({pixels.row(y), size_t(pixels.width())});
  out.string(line.text);
  out.string(line.styles);
  for (const int label : line.labels) out.i32(label);
  const std::vector<uint8_t> record = out.take();

  errno = ENOSPC;  // The reason for a short write.
  if (pwrite(descriptor_, record.data(), record.size(), off_t(size_)) != std::ssize(record))
    fail("write");
  return {std::exchange(size_, size_ + std::ssize(record)), uint32_t(record.size()), pixels.width(),
          fewest_steps(line.labels), checksum_of(pixels, line.text)};
}

PreparedLine LineStore::read(const StoredLine& stored) const {
  std::vector<uint8_t> record(stored.bytes);
  errno = EIO;
  if (pread(descriptor_, record.data(), record.size(), off_t(stored.offset)) != std::ssize(record))
    fail("read");
  ByteReader in(record, Status::io, "a stored line");
  PreparedLine line{{Plane(stored.width, in.i32()), in.i32(), in.i32()}, {}, {}};
  for (int y = 0; y < line.strip.pixels.height(); ++y) {
    std::ranges::copy(in.take(stored.width), line.strip.pixels.row(y));
  }
  line.text = as_text(in.take(in.u32()));
  line.styles = as_text(in.take(in.u32()));
  while (!in.rest().empty()) line.labels.push_back(in.i32());
  return line;
}

void LineStore::fail(const char* action) const {
  const std::string reason = std::generic_category().message(errno);
  throw Error({Status::io,
               std::string("cannot ") + action + " the working copy of the lines: " + reason,
               "put the model in a folder that can be written and has room", folder_});
}

}  // namespace recto::train
