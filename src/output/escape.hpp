// Keeps text from being taken for the syntax of a format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace recto {

// All of these give valid UTF-8, with U+FFFD for each byte that is not.

// For formats that cannot quote: control characters become spaces.
std::string on_one_line(std::string_view text);

// For content, and for attributes in either kind of quotes. What XML forbids becomes U+FFFD.
std::string xml_escaped(std::string_view text);

// With its quotes.
std::string json_string(std::string_view text);

// Text within a line, such as a cell of a table.
std::string markdown_inline(std::string_view text);
// For a line of such text, which must not start a block.
std::string markdown_start(std::string line);

// `units` of the last of `places` decimal places, without trailing zeros: 1250 and 3 give "1.25".
std::string decimal(int64_t units, int places);

}  // namespace recto
