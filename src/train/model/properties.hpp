// What a character set says about a character.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace recto::train {

// Its line in the lstm-unicharset component. `id_of` gives the id of a related character, or that
// of `code` itself if the set lacks the other.
std::string charset_line(char32_t code, const std::function<int(char32_t)>& id_of);

// Unicode's name for it, by its block: "Latin", "Han", "Common".
std::string_view script_name(char32_t code);

// Normal form D.
std::u32string decomposed(char32_t code);

// Plainer characters that are printed much like `code`, the most similar first.
std::u32string lookalikes(char32_t code);

}  // namespace recto::train
