#include "cli/common/signature.hpp"

#include <cstdint>

#include "cli/common/console.hpp"
#include "cli/common/files.hpp"
#include "cli/common/pictures.hpp"

namespace recto::cli {
namespace {

// An incremental update of a PDF points back to the table that the version before it ends with.
bool has_update(std::string_view pdf) {
  constexpr std::string_view keyword = "startxref\n";
  for (size_t at = 0; (at = pdf.find(keyword, at)) != std::string::npos;) {
    at += keyword.size();
    const std::string offset(pdf.substr(at, pdf.find('\n', at) - at));
    if (pdf.find("/Prev " + offset, at) != std::string::npos) return true;
  }
  return false;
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
  const std::string tail = tail_of(path);
  if (const size_t at = tail.rfind(text); at != std::string::npos) {
    return !has_update(tail.substr(at));
  }
  return head_of(path).find(text) != std::string::npos && !has_update(tail);
}

bool is_foreign_picture(const std::string& path) {
  // A PDF that any user of the library has made from images names Recto as its producer.
  return file_id(path) && !is_signed(path, signature) && !is_signed(path, "/Producer(Recto ") &&
         is_picture(path);
}

void check_replaceable(const std::string& path, std::string_view remedy) {
  if (!is_foreign_picture(path)) return;
  throw_file_error(path, "this would replace an image or PDF that Recto did not write", remedy);
}

}  // namespace recto::cli
