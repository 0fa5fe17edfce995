// Characters and fields, as reports show them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace recto::train {

// With a dotted circle for a leading accent to sit on.
std::string visible(std::string_view text);

// Sorted, with spaces between them.
std::string character_list(std::span<const std::string> characters);

// "NAME:  VALUE" and a line feed, with the value in a column of its own and folded at spaces.
std::string field(std::string_view name, std::string_view value);

}  // namespace recto::train
