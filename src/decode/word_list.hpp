// Files of the user's words or patterns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recto {

// The entries of such a file: its lines, trimmed, without the empty ones.
std::vector<std::string> parse_word_list(std::string_view list);
std::vector<std::string> read_word_list(const std::string& path);

}  // namespace recto
