// Numbers and words, to and from text.
#pragma once

#include <recto/recto.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace recto::cli {

// `value` with this many digits after the point.
std::string fixed(double value, int decimals);

// "1 page", "2 pages".
std::string counted(size_t count, std::string_view noun);

inline std::string in_quotes(std::string_view text) { return "'" + std::string(text) + "'"; }

// Of ASCII letters only.
std::string lower_case(std::string text);

// Nothing unless all of `text` is a number from `least` to `most`.
std::optional<int64_t> parse_integer(std::string_view text, int64_t least, int64_t most);

// Removes what stands before the first `separator` from `text`, with the separator, and returns it.
std::string_view take_field(std::string_view& text, char separator);

std::optional<recto_effort> parse_effort(std::string_view name);

}  // namespace recto::cli
