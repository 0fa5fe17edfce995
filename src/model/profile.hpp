// What Recto knows of scripts, languages and families of models. The values come from the tables
// in profiles/, which the build compiles into constant data. Each member is a key of its table.
#pragma once

#include <span>
#include <string_view>

#include "model/charset.hpp"

namespace recto {

struct CodeRanges {
  std::u32string_view bounds;  // The first and the last code point of each range.

  [[nodiscard]] bool contains(char32_t code) const;
};

struct ScriptProfile {
  std::string_view name = "Common";  // As in Unicode and in a model's character set.
  std::string_view reported_as{};    // If Tesseract's clients know it by another name.
  CodeRanges letters{};
  CodeRanges signs{};                 // Punctuation and symbols that are set like its letters.
  std::string_view common_letters{};  // Its letters that Unicode assigns to no script.

  bool cased = false;     // Lines have an x-height, and ascenders above it.
  bool joined = false;    // Words may hold a long horizontal stroke.
  bool square = false;    // Every character fills the height of the line.
  bool unspaced = false;  // No spaces stand between words.

  // What one letter counts for in script_of(). Latin has 1, since most models and texts have some.
  int weight = 3;

  // Its ISO 15924 number, if the built-in model tells this script from others: see script_mark().
  int mark = 0;

  // The models that read it, the preferred one first. Those for the whole script are given as
  // NAME=CODE, with the ISO 15924 code by which Debian names their packages.
  std::string_view languages{};
  std::string_view script_models{};

  [[nodiscard]] std::string_view report_name() const {
    return reported_as.empty() ? name : reported_as;
  }
};

struct LanguageProfile {
  std::string_view name{};
  // The dictionaries have no frequencies, and take "tbe" to be as likely as "the". These words are
  // preferred to all others.
  std::string_view common_words{};
  std::string_view stroke_word{};     // A word that sans-serif type prints as a bare stroke.
  std::string_view bullet_letters{};  // Letters that are no words, and that a bullet is read as.
  // Characters to read although the model's config bans them, if its family corrects text.
  std::string_view lifted_bans{};
};

struct FamilyProfile {
  std::string_view name{};
  // Its models have no dictionaries. They use the built-in n-grams and calibration.
  bool multilingual = false;
  int prior_divisor = 1;  // Divides the costs of decode/costs.hpp.
  // Rules make up for its models' faults in spacing, quotation marks, bullets and the long s.
  bool corrects_text = false;
  // A line for each confusion: the character as read; the texts of one or two characters that
  // it may be, with commas between them; the cost; and optionally characters that a model must have
  // for it to apply.
  std::string_view look_alikes{};
};

// In the order of their tables.
extern const std::span<const ScriptProfile> script_profiles;
extern const std::span<const LanguageProfile> language_profiles;
extern const std::span<const FamilyProfile> family_profiles;

// For a name or a character that no profile has, these give one with the default values.
const ScriptProfile& script_named(std::string_view name);
const ScriptProfile& script_of(char32_t code);
const LanguageProfile& language_named(std::string_view name);

// The script of most of the letters, by weight. That of a model without letters is the first.
const ScriptProfile& script_of(const Charset& charset);
const ScriptProfile& script_of(std::string_view text, const ScriptProfile& without_letters);

// The built-in model writes a word of another script as one private-use character: this plus the
// script's ISO 15924 number. Han, kana and Hangul get one for each character.
constexpr char32_t first_script_mark = 0xF0000;
constexpr int unnamed_script = 999;

// The number of the script that `code` stands for, or 0.
constexpr int script_mark(char32_t code) {
  return code > first_script_mark && code <= first_script_mark + unnamed_script
             ? int(code - first_script_mark)
             : 0;
}

struct ModelProfile {
  const LanguageProfile* language = &language_named({});
  const FamilyProfile* family = &family_profiles.front();
};

// From a model's version string, such as "4.00.00alpha:eng:synth20170629:recto-train".
ModelProfile profile_of(std::string_view version);

}  // namespace recto
