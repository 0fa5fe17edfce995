#include "base/text_file.hpp"

#include <iconv.h>

#include <algorithm>
#include <filesystem>

#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"

namespace recto {
namespace {

constexpr int64_t largest_file = int64_t{1} << 30;

// Converts up to the first fault, and removes what it has converted from `bytes`.
std::string take_utf16(std::string_view& bytes) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (intptr_t(converter) == -1) return {};
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  bytes.remove_prefix(bytes.size() - unread);
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& name) {
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  const std::string converted = is_utf16 ? take_utf16(bytes) : "";
  std::string text;
  const auto refusal = [&](const char* cause, const std::string& likely_encoding) {
    return Error(Status::io, cause,
                 "save it as UTF-8, or convert it, as with: iconv -f " + likely_encoding +
                     " -t UTF-8")
        .at_line(name, int(std::ranges::count(text, '\n')) + 1);
  };

  std::string_view rest = is_utf16 ? converted : bytes;
  const bool has_nul = rest.find('\0') != std::string_view::npos;
  while (!rest.empty()) {
    std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    if (line.find('\0') != std::string_view::npos) {
      throw refusal("it has a NUL: it is damaged, UTF-32, or UTF-16 without a byte order mark",
                    is_utf16 ? "UTF-32" : "UTF-16LE");
    }
    if (!has_nul && !is_utf8(line)) throw refusal("the text is not UTF-8", "WINDOWS-1252");
    // Files that were joined have a mark at the start of each part.
    if (line.starts_with("\uFEFF")) line.remove_prefix(3);
    text += line;
    if (rest.empty()) break;
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    text += '\n';
  }
  if (is_utf16 && !bytes.empty()) throw refusal("the UTF-16 is damaged", "UTF-16");
  return text;
}

std::string read_text_file(const std::string& path) {
  // FileBytes refuses an empty file.
  if (std::error_code ignored; std::filesystem::file_size(path, ignored) == 0) return {};
  return decode_text(as_text(FileBytes::open(path, largest_file).bytes()), path);
}

}  // namespace recto
