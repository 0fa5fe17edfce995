#include "decode/word_list.hpp"

#include <sys/stat.h>

#include "base/byte_reader.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace recto {

std::vector<std::string> parse_word_list(std::string_view file) {
  std::string text;
  for (const char32_t point : code_points(decode_text_file(file))) {
    // Other spaces come with pasted text, and byte order marks with files that were joined.
    const bool blank =
        std::u32string_view(U"\u00A0\u202F\u3000\uFEFF").find(point) != std::u32string_view::npos;
    append_utf8(text, point == U'\r' ? U'\n' : blank ? U' ' : point);
  }
  std::vector<std::string> entries;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view entry = trimmed(take_until(rest, '\n'));
    if (!entry.empty()) entries.emplace_back(entry);
  }
  return entries;
}

std::vector<std::string> read_word_list(const std::string& path) {
  constexpr int64_t most_bytes = int64_t{64} << 20;
  // FileBytes refuses an empty file, but an empty list is a fine one.
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0) return {};

  return parse_word_list(as_text(FileBytes::open(path, most_bytes).bytes()));
}

}  // namespace recto
