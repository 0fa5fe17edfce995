#include "model/config.hpp"

#include "base/text.hpp"

namespace recto {

ModelConfig parse_config(std::string_view component) {
  ModelConfig config;
  while (!component.empty()) {
    const std::string_view line = trimmed(take_until(component, '\n'));
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    const std::string_view value = trimmed(line.substr(name.size()));
    if (name == "tessedit_load_sublangs") {
      config.sublanguages = value;
    } else if (name == "tessedit_char_whitelist") {
      config.whitelist = value;
    } else if (name == "tessedit_char_blacklist") {
      config.blacklist = value;
    }
  }
  return config;
}

}  // namespace recto
