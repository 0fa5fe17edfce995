#include "train/model/properties.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <fribidi.h>
#include <utf8proc.h>

#include "base/unicode.hpp"
#include "model/profile.hpp"

namespace recto::train {
namespace {

// Pairs of a character and the plain one that stands for it.
constexpr std::u32string_view punctuation_variants =
    U"‐-‑-‒-–-—-―-−-⸗-⹀-‘'’'‛'′'ʼ'᾽'᾿'“\"”\"‟\"″\"";
constexpr std::u32string_view letter_shapes =
    U"ſfꝛrıiȷjłlŁLøoØOđdĐDßB„,‚,¬-·."
    U"αaβBγyδdεeηnθ0ιiκkμuνvοoρpςsσoτtυuχxωwΑAΒBΕEΖZΗHΘOΙIΚKΜMΝNΟOΡPΤTΥYΧX"
    U"аaб6еeиuкkмmоoпnрpсcуyхxьbіiјjАAВBЕEЗ3КKМMНHОOРPСCТTУYХXІI";

char32_t replaced(char32_t code, std::u32string_view pairs) {
  for (size_t i = 0; i < pairs.size(); i += 2) {
    if (pairs[i] == code) return pairs[i + 1];
  }
  return code;
}

std::string_view category_of(char32_t code) {
  return utf8proc_category_string(utf8proc_int32_t(code));
}

int flags_of(char32_t code) {
  const std::string_view category = category_of(code);
  if (category == "Ll") return 0x3;
  if (category == "Lu" || category == "Lt") return 0x5;
  if (category == "Nd") return 0x8;
  if (category.starts_with('P')) return 0x10;
  return category.starts_with('L') ? 0x1 : 0;
}

// In ICU's numbering.
int direction_of(char32_t code) {
  constexpr std::array classes{
      UTF8PROC_BIDI_CLASS_L,   UTF8PROC_BIDI_CLASS_R,   UTF8PROC_BIDI_CLASS_EN,
      UTF8PROC_BIDI_CLASS_ES,  UTF8PROC_BIDI_CLASS_ET,  UTF8PROC_BIDI_CLASS_AN,
      UTF8PROC_BIDI_CLASS_CS,  UTF8PROC_BIDI_CLASS_B,   UTF8PROC_BIDI_CLASS_S,
      UTF8PROC_BIDI_CLASS_WS,  UTF8PROC_BIDI_CLASS_ON,  UTF8PROC_BIDI_CLASS_LRE,
      UTF8PROC_BIDI_CLASS_LRO, UTF8PROC_BIDI_CLASS_AL,  UTF8PROC_BIDI_CLASS_RLE,
      UTF8PROC_BIDI_CLASS_RLO, UTF8PROC_BIDI_CLASS_PDF, UTF8PROC_BIDI_CLASS_NSM,
      UTF8PROC_BIDI_CLASS_BN};
  const auto bidi =
      utf8proc_bidi_class_t(utf8proc_get_property(utf8proc_int32_t(code))->bidi_class);
  const auto index = size_t(std::ranges::find(classes, bidi) - classes.begin());
  return index < classes.size() ? int(index) : 0;
}

char32_t other_case(char32_t code) {
  const auto lower = char32_t(utf8proc_tolower(utf8proc_int32_t(code)));
  return lower != code ? lower : char32_t(utf8proc_toupper(utf8proc_int32_t(code)));
}

std::u32string decomposition(char32_t code, utf8proc_option_t options) {
  std::array<utf8proc_int32_t, 32> parts{};  // The longest has 18.
  const auto count =
      utf8proc_decompose_char(utf8proc_int32_t(code), parts.data(), parts.size(), options, nullptr);
  if (count < 1 || size_t(count) > parts.size()) return {code};
  return {parts.begin(), parts.begin() + count};
}

}  // namespace

std::string_view script_name(char32_t code) {
  const std::string_view category = category_of(code);
  const ScriptProfile& script = script_of(code);
  const bool is_letter = category.starts_with('L') || category.starts_with('M');
  return is_letter && script.letters.contains(code) ? script.name : "Common";
}

std::string charset_line(char32_t code, const std::function<int(char32_t)>& id_of) {
  FriBidiChar mirror = code;
  fribidi_get_mirror_char(code, &mirror);
  std::array<char, 3> flags{};
  std::snprintf(flags.data(), flags.size(), "%x", uint8_t(flags_of(code)));
  std::string line = to_utf8({&code, 1}) + ' ' + flags.data() + " 0,255,0,255,0,0,0,0,0,0 " +
                     std::string(script_name(code));
  for (const int field : {id_of(other_case(code)), direction_of(code), id_of(mirror)}) {
    line += ' ' + std::to_string(field);
  }
  const char32_t normal_form = replaced(code, punctuation_variants);
  return line + ' ' + to_utf8({&normal_form, 1}) + '\n';
}

std::u32string decomposed(char32_t code) { return decomposition(code, UTF8PROC_DECOMPOSE); }

std::u32string lookalikes(char32_t code) {
  std::u32string found;
  // With fewer and fewer of its accents.
  for (std::u32string parts = decomposed(code); parts.size() > 1;) {
    parts.pop_back();
    found += code_points(composed(to_utf8(parts))).front();
  }
  const char32_t base = found.empty() ? code : found.back();
  found += replaced(replaced(base, punctuation_variants), letter_shapes);
  return found + decomposition(base, utf8proc_option_t(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT))[0];
}

}  // namespace recto::train
