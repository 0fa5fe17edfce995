#include "model/profile.hpp"

#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "support/check.hpp"
#include "support/models.hpp"

using namespace recto;
using namespace recto::test;

TEST(a_code_point_is_in_one_script_at_most) {
  for (const ScriptProfile& script : script_profiles) {
    for (const std::u32string_view bounds : {script.letters.bounds, script.signs.bounds}) {
      ck_assert_int_eq(bounds.size() % 2, 0);
      for (size_t i = 0; i < bounds.size(); i += 2) {
        ck_assert_int_le(bounds[i], bounds[i + 1]);
        // The range of Han's signs holds three of its letters, so overlap within a script is fine.
        for (const ScriptProfile& other : script_profiles) {
          for (const char32_t code : bounds.substr(i, 2)) {
            ck_assert(&other == &script ||
                      !(other.letters.contains(code) || other.signs.contains(code)));
          }
        }
      }
    }
  }
}

TEST(words_in_the_tables_are_composed_and_listed_once) {
  for (const LanguageProfile& language : language_profiles) {
    ASSERT_TEXT(composed(language.common_words), language.common_words);
    const std::vector<std::string_view> words = split(language.common_words);
    ck_assert_int_eq(std::set(words.begin(), words.end()).size(), words.size());
  }
}

TEST(each_look_alike_has_its_columns) {
  for (const FamilyProfile& family : family_profiles) {
    ck_assert_int_ge(family.prior_divisor, 1);
    for (const std::string_view row : split(family.look_alikes, "\n")) {
      const std::vector<std::string_view> columns = split(row);
      ck_assert(columns.size() == 3 || columns.size() == 4);
      ck_assert(columns[2].find_first_not_of("0123456789") == std::string_view::npos);
      for (const std::string_view text : split(columns[1], ",")) {
        ck_assert_int_le(code_points(text).size(), 2);
      }
    }
  }
}

TEST(a_text_is_of_the_script_of_most_of_its_letters) {
  const auto name = [](std::string_view text) {
    return script_of(text, script_named("Greek")).report_name();
  };
  ASSERT_TEXT(name("Việt Nam, 5 µm or 5 Ω"), "Latin");
  ASSERT_TEXT(name("Привет, Windows 10"), "Cyrillic");
  ASSERT_TEXT(name("中国人。PDF"), "Han");
  ASSERT_TEXT(name("日本語の文章"), "Japanese");
  ASSERT_TEXT(name("우리 가족"), "Korean");
  ASSERT_TEXT(name("ᏣᎳᎩ"), "Cherokee");
  ASSERT_TEXT(name("12.50 [٣] 。"), "Greek");
}

TEST(a_model_is_of_the_script_of_most_of_its_letters) {
  for (const auto& [model, script] : {std::pair{"eng", "Latin"},
                                      {"frk", "Latin"},
                                      {"ara", "Arabic"},
                                      {"chi_sim", "Han"},
                                      {"jpn", "Japanese"},
                                      {"hin", "Devanagari"}}) {
    ASSERT_TEXT(script_of(installed_model(model).charset()).report_name(), script);
  }
}

TEST(a_version_string_names_the_language_and_the_family) {
  const auto names = [](std::string_view version) {
    const ModelProfile profile = profile_of(version);
    return std::string(profile.language->name) + '/' + std::string(profile.family->name);
  };
  ASSERT_TEXT(names("4.00.00alpha:eng:synth20170629"), "eng/tesseract");
  ASSERT_TEXT(names("4.00.00alpha:fra:synth20170629:[1,48,0,1]:recto-train"), "fra/recto-train");
  ASSERT_TEXT(names("::recto-train"), "/recto-train");
  ASSERT_TEXT(names("5.3.0"), "/tesseract");
  ASSERT_TEXT(names(""), "/tesseract");
  ASSERT_TEXT(language_named("frk").common_words, language_named("deu").common_words);
}
