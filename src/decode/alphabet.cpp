#include "decode/alphabet.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <utf8proc.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "decode/costs.hpp"
#include "model/built_in.hpp"

namespace recto {
namespace {

bool is_among(char32_t code_point, std::u32string_view set) {
  return set.find(code_point) != std::u32string_view::npos;
}

bool combines(char32_t code_point) {
  const utf8proc_category_t category = utf8proc_category(utf8proc_int32_t(code_point));
  return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
         category == UTF8PROC_CATEGORY_CF;
}

bool is_unspaced_common_letter(std::string_view text) {
  return text.size() > 1 && std::ranges::any_of(script_profiles, [&](const ScriptProfile& script) {
           return script.unspaced && script.common_letters.find(text) != std::string_view::npos;
         });
}

CharacterKind kind_of(const CharsetEntry& entry, char32_t first) {
  if (first == U' ') return CharacterKind::space;
  if (entry.digit) return CharacterKind::digit;
  if ((entry.unspaced && !entry.punctuation) || is_unspaced_common_letter(entry.text))
    return CharacterKind::unspaced;
  if (entry.lower) return CharacterKind::lower;
  if (entry.upper) return CharacterKind::upper;
  if (entry.letter || combines(first)) return CharacterKind::caseless;
  if (is_among(first, U"-‐⸗¬־")) return CharacterKind::hyphen;
  if (is_among(first, U"'’/–—")) return CharacterKind::joiner;
  if (first == U'.') return CharacterKind::stop;
  if (is_among(first, U",;،")) return CharacterKind::comma;
  return entry.punctuation ? CharacterKind::mark : CharacterKind::symbol;
}

std::optional<int> cost_as_token(char32_t code_point) {
  if (is_among(code_point, U"-–—")) return cost::lone_dash;
  if (is_among(code_point, U"&%+/$€£§")) return cost::lone_sign;
  return std::nullopt;
}

Bidi bidi_of(size_t icu_class, char32_t first) {
  // A Hebrew or Arabic vowel sign goes with its letter, even beside a left-to-right word.
  if (combines(first) && first >= 0x591 && first <= 0x8FF) return Bidi::right_to_left;
  using enum Bidi;
  constexpr std::array classes{left_to_right,     right_to_left, number,          number_separator,
                               number_terminator, arabic_number, common_separator};
  constexpr size_t arabic_letter = 13;
  if (icu_class == arabic_letter) return right_to_left;
  return icu_class < classes.size() ? classes[icu_class] : neutral;
}

void link_plain_forms(const Charset& charset, Alphabet& alphabet) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> forms{
      {{"’", "'"}, {"‘", "'"}, {"“", "\""}, {"”", "\""}, {"„", "\""}, {"‐", "-"}, {"ſ", "s"}}};
  for (const auto& [fancy, plain] : forms) {
    if (const auto id = find_character(charset, fancy)) {
      alphabet[*id].plain = find_character(charset, plain).value_or(*id);
    }
  }
}

// A list names a character by naming all of its code points, in any order and any normal form.
class CharacterList {
 public:
  explicit CharacterList(std::string_view text) : points_(code_points(composed(text))) {}

  [[nodiscard]] bool empty() const { return points_.empty(); }
  [[nodiscard]] bool has(std::string_view character) const {
    if (empty()) return false;
    return std::ranges::all_of(code_points(character),
                               [&](char32_t point) { return is_among(point, points_); });
  }

 private:
  std::u32string points_;
};

void apply_lists(const Model& model, const DecodeOptions& options, Alphabet& alphabet) {
  const ModelConfig& config = model.config();
  const bool user_chose = !options.whitelist.empty() || !options.blacklist.empty();
  const CharacterList white(options.whitelist.empty() ? config.whitelist : options.whitelist);
  const CharacterList black(user_chose ? options.blacklist : config.blacklist);
  const CharacterList lifted(
      model.family().corrects_text && !user_chose ? model.language().lifted_bans : "");
  const CharacterList exempt(options.unblacklist);
  for (AlphabetEntry& entry : alphabet) {
    const bool banned = (!white.empty() && !white.has(entry.text)) ||
                        (black.has(entry.text) && !lifted.has(entry.text)) ||
                        (entry.script_mark != 0 && !options.script_marks);
    entry.allowed = !entry.text.empty() &&
                    (!banned || entry.kind == CharacterKind::space || exempt.has(entry.text));
  }
}

// One for each code point, or none at all if one of them is missing or not allowed.
std::vector<int> allowed_ids(const Alphabet& alphabet, std::string_view text) {
  std::vector<int> ids;
  for (const char32_t point : code_points(text)) {
    ids.push_back(allowed_id(alphabet, to_utf8({&point, 1})));
    if (ids.back() == no_character) return {};
  }
  return ids;
}

// `table` is as FamilyProfile::look_alikes describes it.
void add_look_alikes(Alphabet& alphabet, std::string_view table) {
  for (const std::string_view row : split(table, "\n")) {
    const std::vector<std::string_view> columns = split(row);
    if (columns.size() > 3 && allowed_ids(alphabet, columns[3]).empty()) continue;
    const int id = allowed_id(alphabet, columns.at(0));
    if (id == no_character) continue;
    const int cost = std::stoi(std::string(columns.at(2)));
    for (const std::string_view text : split(columns[1], ",")) {
      const std::vector<int> ids = allowed_ids(alphabet, text);
      if (ids.empty()) continue;
      alphabet[id].look_alikes.push_back({ids[0], ids.size() > 1 ? ids[1] : no_character, cost});
    }
  }
}

}  // namespace

int allowed_id(const Alphabet& alphabet, std::string_view text) {
  const auto found = std::ranges::find(alphabet, text, &AlphabetEntry::text);
  return found != alphabet.end() && found->allowed ? int(found - alphabet.begin()) : no_character;
}

Alphabet make_alphabet(const Model& model, const DecodeOptions& options) {
  Alphabet alphabet;
  alphabet.reserve(model.charset().size());
  for (const CharsetEntry& entry : model.charset()) {
    const int id = int(alphabet.size());
    std::string_view text = entry.text;
    const char32_t first = text.empty() ? replacement_character : take_code_point(text);
    alphabet.push_back({.text = entry.text,
                        .lower = entry.upper ? entry.other_case : id,
                        .plain = id,
                        .kind = kind_of(entry, first),
                        .bidi = bidi_of(entry.direction, first),
                        .combines = combines(first),
                        .cost_as_token = cost_as_token(first)});
    if (!model.family().multilingual) continue;
    alphabet.back().label = built_in_ngrams().label_of(first);
    alphabet.back().script_mark = script_mark(first);
  }
  link_plain_forms(model.charset(), alphabet);
  apply_lists(model, options, alphabet);
  add_look_alikes(alphabet, model.family().look_alikes);
  return alphabet;
}

}  // namespace recto
