// The settings that a model carries, as far as they change its text.
#pragma once

#include <string>
#include <string_view>

namespace recto {

struct ModelConfig {
  std::string sublanguages;  // To be loaded with this one, as in "aze_cyrl+eng".
  std::string whitelist;
  std::string blacklist;
};

// Settings that it does not know are ignored: they tune parts of Tesseract that Recto lacks. So
// is preserve_interword_spaces, since Recto never prints a space that it has not read.
ModelConfig parse_config(std::string_view component);

}  // namespace recto
