#include "cli/common/signature.hpp"

#include <cstdint>
#include <cstdlib>

#include "cli/common/console.hpp"
#include "cli/common/files.hpp"
#include "cli/common/pictures.hpp"

namespace recto::cli {
namespace {

// The number after `keyword`, which stands at `place` in `text`. Negative if it is not there.
int64_t number_after(const std::string& text, size_t place, std::string_view keyword) {
  return place == std::string::npos ? -1 : std::strtoll(&text[place + keyword.size()], nullptr, 10);
}

// A PDF ends with the offset of its newest cross-reference table. That of an incremental update
// points back to an older one, while that of a linearised file points forwards.
bool has_update(const std::string& path, const std::string& tail) {
  const int64_t newest = number_after(tail, tail.rfind("startxref"), "startxref");
  if (newest <= 0) return true;
  const std::string table = part_of(path, newest, 1 << 20);
  const int64_t previous = number_after(table, table.find("/Prev"), "/Prev");
  return previous >= 0 && previous < newest;
}

}  // namespace

std::string signature_from(const std::string& input) {
  uint64_t hash = 0;
  for (const char c : last_name(input)) {
    hash = (hash * 257 + uint8_t(c)) % 4'294'967'291;
  }
  return std::string(signature) + " (" + std::to_string(hash) + ')';
}

bool is_signed(const std::string& path, std::string_view text) {
  constexpr int tail_size = 256 << 10;
  const std::string head = head_of(path);
  const std::string tail = part_of(path, -tail_size, tail_size);
  if (head.find(text) == std::string::npos && tail.find(text) == std::string::npos) return false;
  return !head.starts_with("%PDF-") || !has_update(path, tail);
}

bool is_foreign_picture(const std::string& path) {
  if (!file_id(path) || is_signed(path, signature)) return false;
  // Any user of the library makes such PDFs. An editor that saves one anew may keep the producer,
  // but writes its own header.
  if (head_of(path).starts_with("%PDF-1.5\n%\xE2\xE3\xCF\xD3\n") &&
      is_signed(path, "/Producer(Recto ")) {
    return false;
  }
  return is_picture(path);
}

void check_replaceable(const std::string& path, std::string_view remedy) {
  if (!is_foreign_picture(path)) return;
  throw_file_error(path, "this would replace an image or PDF that Recto did not write", remedy);
}

}  // namespace recto::cli
