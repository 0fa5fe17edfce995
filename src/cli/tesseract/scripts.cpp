#include "cli/tesseract/scripts.hpp"

#include <algorithm>

#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

// The models of each script, the preferred one first. One that is not listed counts as Latin.
constexpr std::string_view scripts[] = {
    "eng deu fra spa ita por",
    "rus ukr bul srp bel mkd kaz kir mon tgk aze_cyrl uzb_cyrl Cyrillic",
    "ara fas urd pus snd uig Arabic",
    "chi_sim chi_tra HanS HanT",
    "jpn Japanese",
    "kor Hangul",
    "hin mar nep san Devanagari",
    "heb yid Hebrew",
    "ell grc Greek",
    "tha Thai",
    "frk deu_latf Fraktur",
    "ben asm Bengali",
    "tam Tamil",
    "tel Telugu",
    "kan Kannada",
    "mal Malayalam",
    "guj Gujarati",
    "pan Gurmukhi",
    "ori Oriya",
    "sin Sinhala",
    "mya Myanmar",
    "khm Khmer",
    "lao Lao",
    "bod dzo Tibetan",
    "amh tir Ethiopic",
    "hye Armenian",
    "kat kat_old Georgian",
    "syr Syriac",
    "div Thaana",
    "chr Cherokee",
    "iku Canadian_Aboriginal",
};

bool is_listed(std::string_view script, std::string_view language) {
  if (language.starts_with("script/")) take_field(language, '/');
  while (!script.empty()) {
    if (take_field(script, ' ') == language) return true;
  }
  return false;
}

bool counts_as_latin(const std::string& language) {
  return language != "osd" && language != "equ" && !language.ends_with("_vert") &&
         std::ranges::none_of(scripts, [&](auto script) { return is_listed(script, language); });
}

}  // namespace

std::vector<std::string> one_language_per_script(const std::vector<std::string>& installed) {
  std::vector<std::string> chosen;
  for (const std::string_view script : scripts) {
    auto found = installed.end();
    for (std::string_view rest = script; !rest.empty() && found == installed.end();) {
      const std::string_view name = take_field(rest, ' ');
      found = std::ranges::find_if(installed, [&](auto& other) { return is_listed(name, other); });
    }
    if (found == installed.end() && script == scripts[0]) {
      found = std::ranges::find_if(installed, counts_as_latin);
    }
    if (found != installed.end()) chosen.push_back(*found);
  }
  return chosen;
}

}  // namespace recto::cli
