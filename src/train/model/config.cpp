#include "train/model/config.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/config.hpp"
#include "train/model/properties.hpp"

namespace recto::train {
namespace {

std::string with_setting(std::string_view config, const std::string& name,
                         const std::string& value) {
  std::string changed;
  while (!config.empty()) {
    const std::string_view line = take_until(config, '\n');
    if (!trimmed(line).starts_with(name)) changed += std::string(line) + '\n';
  }
  return value.empty() ? changed : changed + name + ' ' + value + '\n';
}

bool is_split_into_characters(char32_t code) {
  const std::string_view script = script_of(code);
  return script == "Han" || script == "Hiragana" || script == "Katakana" || script == "Hangul" ||
         script == "Thai";
}

}  // namespace

std::string config_for_reading(std::string_view text, std::string config) {
  const ModelConfig before = parse_config(config);
  ModelConfig after = before;
  for (const char32_t code : code_points(text)) {
    std::string character;
    append_utf8(character, code);
    if (const size_t at = after.blacklist.find(character); at != std::string::npos) {
      after.blacklist.erase(at, character.size());
    }
    if (code != U' ' && !after.whitelist.empty() &&
        after.whitelist.find(character) == std::string::npos) {
      after.whitelist += character;
    }
  }
  if (after.blacklist != before.blacklist) {
    config = with_setting(config, "tessedit_char_blacklist", after.blacklist);
  }
  if (after.whitelist != before.whitelist) {
    config = with_setting(config, "tessedit_char_whitelist", after.whitelist);
  }
  const std::string keep_spaces = "preserve_interword_spaces";
  if (config.find(keep_spaces) == std::string::npos &&
      std::ranges::any_of(code_points(text), is_split_into_characters)) {
    config = with_setting(config, keep_spaces, "1");
  }
  return config;
}

}  // namespace recto::train
