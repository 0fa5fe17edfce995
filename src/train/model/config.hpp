// The config component, kept in step with the text that a model is trained on.
#pragma once

#include <string>
#include <string_view>

namespace recto::train {

// `config`, changed so that it does not get in the way of reading `text`: none of its characters
// stays banned, and Tesseract prints no spaces into a script that has none.
std::string config_for_reading(std::string_view text, std::string config);

}  // namespace recto::train
