// Between the order in which a line is read and the order in which it is printed, left to right.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace recto::train {

// The invisible characters that steer the bidirectional algorithm.
bool is_direction_mark(char32_t code);

bool has_right_to_left(std::u32string_view text);
// The direction of the line as a whole.
bool runs_right_to_left(std::u32string_view text);

// The indices of `text` from left to right, without those of direction marks.
std::vector<size_t> display_indices(std::u32string_view text);

// In the form that the recognisers undo: a bracket keeps the code that it was typed with, and the
// marks of a right-to-left letter come before it.
std::string display_order(std::string_view text);

// A text whose display_order() is `displayed`.
std::string reading_order(std::string_view displayed);

}  // namespace recto::train
