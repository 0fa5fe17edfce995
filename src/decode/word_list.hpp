// Files of the user's words or patterns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recto {

// The entries of such a file: its lines, trimmed, without the empty ones.
// It may be UTF-8, UTF-16 or Windows-1252, with any line ends.
std::vector<std::string> parse_word_list(std::string_view file);
std::vector<std::string> read_word_list(const std::string& path);

}  // namespace recto
