// Latin words in a line of another script.
#pragma once

#include "decode/reading.hpp"

namespace recto {

// `other` is the line as read by a model for another script, and `latin` as read by the built-in
// model, in the same columns and printed order. The first holds, but for the words of the second
// that are plainly Latin. A word may be part Latin, as in Korean.
Reading with_latin_words(const Reading& other, const Reading& latin);

}  // namespace recto
