// The text of a line, from how people save it to how a model spells it.
#pragma once

#include <string>
#include <string_view>

#include "base/unicode.hpp"

namespace recto::train {

// In normal form C, with single plain spaces between words and none around them, and without what
// is never printed. Direction marks stay if there is right-to-left text for them to steer.
std::string tidy_transcription(std::string_view text);

// The same for one line. Throws an Error that says why, if it cannot be learnt from.
std::string usable_transcription(std::string_view text);

}  // namespace recto::train
