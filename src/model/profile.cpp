#include "model/profile.hpp"

#include <algorithm>
#include <vector>

#include <utf8proc.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace recto {
namespace {

constexpr ScriptProfile no_script;
constexpr LanguageProfile no_language;

template <typename Profile>
const Profile& named(std::span<const Profile> table, std::string_view name,
                     const Profile& otherwise) {
  const auto found = std::ranges::find(table, name, &Profile::name);
  return found == table.end() ? otherwise : *found;
}

const ScriptProfile& main_script(std::u32string_view letters, const ScriptProfile& otherwise) {
  std::vector<int64_t> votes(script_profiles.size());
  for (const char32_t letter : letters) {
    const ScriptProfile& script = script_of(letter);
    if (script.letters.contains(letter)) votes[&script - script_profiles.data()] += script.weight;
  }
  const auto most = std::ranges::max_element(votes);
  return *most == 0 ? otherwise : script_profiles[most - votes.begin()];
}

}  // namespace

bool CodeRanges::contains(char32_t code) const {
  for (size_t i = 0; i + 1 < bounds.size(); i += 2) {
    if (code >= bounds[i] && code <= bounds[i + 1]) return true;
  }
  return false;
}

const ScriptProfile& script_named(std::string_view name) {
  return named(script_profiles, name, no_script);
}

const LanguageProfile& language_named(std::string_view name) {
  return named(language_profiles, name, no_language);
}

const ScriptProfile& script_of(char32_t code) {
  const auto found = std::ranges::find_if(script_profiles, [&](const ScriptProfile& script) {
    return script.letters.contains(code) || script.signs.contains(code);
  });
  return found == script_profiles.end() ? no_script : *found;
}

const ScriptProfile& script_of(const Charset& charset) {
  std::u32string letters;
  for (const CharsetEntry& entry : charset) {
    std::string_view text = entry.text;
    if (entry.letter && !text.empty()) letters += take_code_point(text);
  }
  return main_script(letters, script_profiles.front());
}

const ScriptProfile& script_of(std::string_view text, const ScriptProfile& without_letters) {
  std::u32string letters = code_points(text);
  std::erase_if(letters, [](char32_t code) {
    return *utf8proc_category_string(utf8proc_int32_t(code)) != 'L';
  });
  return main_script(letters, without_letters);
}

ModelProfile profile_of(std::string_view version) {
  const std::string_view last_field = version.substr(version.rfind(':') + 1);
  take_until(version, ':');
  const std::string_view language = take_until(version, ':');
  const FamilyProfile& by_maker = named(family_profiles, last_field, family_profiles.front());
  return {&language_named(language), &named(family_profiles, language, by_maker)};
}

}  // namespace recto
