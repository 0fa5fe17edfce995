// The table of contents of a .traineddata file.
#include <array>
#include <string>

#include "base/text.hpp"
#include "model/file_format.hpp"

namespace recto {
namespace {

constexpr uint32_t most_slots = 1000;
constexpr uint64_t absent = UINT64_MAX;

// The file has no magic number. These are what people end up with in its place.
[[noreturn]] void refuse(std::string_view file) {
  if (file.starts_with("PK") || file.starts_with("\x1F\x8B")) {
    throw Error(Status::unsupported, "it is a compressed archive");
  }
  if (file.starts_with(std::string_view("\0\0\0\x18", 4))) {
    throw Error(Status::unsupported, "it was written on a big-endian machine");
  }
  if (trimmed(file).starts_with('<'))
    throw Error(Status::bad_model, "it is a web page, not a model");
  if (file.starts_with("version ")) {
    throw Error(Status::bad_model, "it is a Git LFS pointer, not a model");
  }
  throw Error(Status::bad_model, "it is not a .traineddata file");
}

}  // namespace

ModelParts find_components(std::span<const uint8_t> file) {
  if (file.empty()) throw Error(Status::bad_model, "the file is empty");
  ByteReader reader(file, Status::bad_model, "the file");
  const uint32_t slot_count = reader.u32();
  if (slot_count == 0 || slot_count > most_slots) refuse(as_text(file));
  const auto table = reader.take(uint64_t{slot_count} * 8);

  // A component ends where the next begins.
  std::array<std::span<const uint8_t>, 24> slots;
  uint64_t end = file.size();
  for (size_t slot = slot_count; slot-- > 0;) {
    const auto start = load_little_endian<uint64_t>(&table[slot * 8]);
    if (start == absent) continue;
    if (start > file.size()) throw Error(Status::bad_model, "the file is cut short");
    if (start > end || start < 4 + table.size()) refuse(as_text(file));
    if (slot < slots.size()) slots[slot] = file.subspan(size_t(start), size_t(end - start));
    end = start;
  }
  return {.config = slots[0],
          .network = slots[17],
          .punctuation = slots[18],
          .words = slots[19],
          .numbers = slots[20],
          .charset = slots[21],
          .recoder = slots[22],
          .version = slots[23]};
}

}  // namespace recto
