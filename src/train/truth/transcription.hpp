// The text of a line, normalised to the form that a model is trained on.
#pragma once

#include <string>
#include <string_view>

#include "base/unicode.hpp"

namespace recto::train {

// The whole transcription of an image that shows no text. An empty one may have been forgotten.
constexpr std::string_view no_text = "[no text]";

// In normal form C, with single plain spaces between words and none around them, and without what
// is never printed. Direction marks stay if there is right-to-left text for them to steer.
std::string tidy_transcription(std::string_view text);

// The same for one line; empty for `no_text`. Throws if it cannot be trained on.
std::string usable_transcription(std::string_view text);

}  // namespace recto::train
