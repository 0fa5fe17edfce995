// The one reader of text files: lists, configs, word lists and transcriptions.
#pragma once

#include <string>
#include <string_view>

namespace recto {

// UTF-8, or UTF-16 with its byte order mark, as UTF-8 with no mark and with '\n' for every line
// end. No other encoding can be told from the bytes, so anything else throws Status::io with
// `name`, the line and the way to convert it.
std::string decode_text(std::string_view bytes, const std::string& name);

std::string read_text_file(const std::string& path);

}  // namespace recto
