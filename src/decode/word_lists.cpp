#include "decode/word_lists.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "decode/costs.hpp"

namespace recto {
namespace {

constexpr int most_warnings_per_list = 10;
constexpr std::string_view class_names = "cdnaAp";

struct Spelling {
  EntryTrie::Entry entry;  // In printed order. Empty if something is missing.
  std::string missing{};   // For a message: the first character or class that cannot be read.
  bool barred = false;     // The model has it, and a character list forbids it.
};

// Turns words and patterns into character ids.
class Speller {
 public:
  explicit Speller(const Alphabet& alphabet) : alphabet_(alphabet) {
    for (size_t id = 0; id < alphabet.size(); ++id) {
      ids_.emplace(alphabet[id].text, int(id));
      longest_ = std::max(longest_, alphabet[id].text.size());
    }
  }

  [[nodiscard]] Spelling spell(std::string_view text, bool is_pattern = false) const {
    Spelling result;
    for (std::string_view rest = text; !rest.empty();) {
      const bool escape = is_pattern && rest.starts_with('\\');
      if (escape) rest.remove_prefix(1);
      if (!escape || rest.starts_with('\\')) {
        take_character(rest, result);
      } else if (rest.starts_with('*') && !result.entry.empty()) {
        result.entry.back().repeats = true;
        rest.remove_prefix(1);
      } else if (!rest.empty() && class_names.find(rest[0]) != std::string_view::npos) {
        add_class(rest[0], result);
        rest.remove_prefix(1);
      } else {
        throw Error(Status::argument,
                    "the pattern '" + std::string(text) + "' has an unknown escape",
                    R"(use \c, \d, \n, \a, \A, \p, \\, or \* after one)");
      }
    }
    if (!result.missing.empty()) result.entry.clear();
    // The search runs from left to right, so it meets a right-to-left word from its end.
    const auto right_to_left = [&](EntryTrie::Element element) {
      return element.label >= 0 && alphabet_[element.label].bidi == Bidi::right_to_left;
    };
    if (std::ranges::any_of(result.entry, right_to_left)) std::ranges::reverse(result.entry);
    return result;
  }

 private:
  // A character may be several code points, so the longest match is taken.
  void take_character(std::string_view& text, Spelling& result) const {
    size_t length = std::min(longest_, text.size());
    while (length > 0 && !ids_.contains(text.substr(0, length))) --length;
    const int id = length > 0 ? ids_.at(text.substr(0, length)) : no_character;
    result.entry.push_back({.label = id});
    if (id != no_character && alphabet_[id].allowed) return text.remove_prefix(length);
    const char32_t code = take_code_point(text);
    if (result.missing.empty()) result = {result.entry, described(code), id != no_character};
  }

  void add_class(char name, Spelling& result) const {
    result.entry.push_back({.label = -name});
    const auto in_class = [&](const AlphabetEntry& e) { return is_of_class(e.kind, name); };
    const auto usable = [&](const AlphabetEntry& e) { return e.allowed && in_class(e); };
    if (!result.missing.empty() || std::ranges::any_of(alphabet_, usable)) return;
    result.missing = std::string("the characters of \\") + name;
    result.barred = std::ranges::any_of(alphabet_, in_class);
  }

  const Alphabet& alphabet_;
  std::unordered_map<std::string_view, int> ids_;
  size_t longest_ = 0;
};

// Calls `visit(token, line)`. A name such as "New York" is two tokens to the search.
template <typename Visit>
void for_each_token(const UserList& list, Visit visit) {
  constexpr std::u32string_view pasted_spaces = U"\u00A0\u202F\u3000\uFEFF";
  std::u32string codes = code_points(composed(list.text));
  std::ranges::replace_if(
      codes, [&](char32_t code) { return pasted_spaces.find(code) != std::u32string_view::npos; },
      U' ');
  const std::string text = to_utf8(codes);
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const int line = list.file.empty() ? 0 : number;
    try {
      for (const std::string_view token : split(take_until(rest, '\n'), " \t\r"))
        visit(token, line);
    } catch (const Error& error) {
      throw error.at_line(list.file, line);
    }
  }
}

ErrorParts warning_for(std::string_view token, const Spelling& spelling) {
  const std::string start = '\'' + std::string(token) + "' is skipped, since ";
  if (spelling.barred) {
    return {Status::argument, start + "the whitelist or blacklist bars " + spelling.missing,
            "change that list, or remove the entry"};
  }
  return {Status::argument, start + "the model lacks " + spelling.missing,
          "add a language that can spell it, or remove the entry"};
}

}  // namespace

void EntryTrie::add(const Entry& entry, int cost) {
  if (entry.empty()) return;
  uint32_t node = root;
  for (const Element& element : entry) {
    uint32_t next = nodes_[node].first_child;
    while (next != root && nodes_[next].element != element) next = nodes_[next].sibling;
    if (next == root) {
      next = uint32_t(nodes_.size());
      nodes_.push_back({.element = element, .sibling = nodes_[node].first_child});
      nodes_[node].first_child = next;
    }
    node = next;
  }
  nodes_[node].cost = std::min(cost, nodes_[node].cost.value_or(cost));
}

bool is_of_class(CharacterKind kind, char name) {
  switch (name) {
    case 'c':
      return is_letter(kind);
    case 'd':
      return kind == CharacterKind::digit;
    case 'n':
      return is_letter(kind) || kind == CharacterKind::digit;
    case 'a':
      return kind == CharacterKind::lower;
    case 'A':
      return kind == CharacterKind::upper;
    default:
      return is_punctuation(kind);
  }
}

EntryTrie common_words(const LanguageProfile& language, const Alphabet& alphabet) {
  if (language.common_words.empty()) return {};
  const Speller speller(alphabet);
  const int round_s = allowed_id(alphabet, "s");
  const int long_s = allowed_id(alphabet, "ſ");
  EntryTrie words;
  for (const std::string_view text : split(language.common_words)) {
    EntryTrie::Entry word = speller.spell(text).entry;
    words.add(word, word.size() == 1 ? cost::common_letter : cost::common_word);
    if (word.size() < 2 || long_s == no_character) continue;
    std::replace(word.begin(), word.end() - 1, EntryTrie::Element{round_s}, {long_s});
    words.add(word, cost::common_word);
  }
  return words;
}

EntryTrie user_entries(std::span<const UserList> lists, const Alphabet& alphabet) {
  if (lists.empty()) return {};
  const Speller speller(alphabet);
  EntryTrie entries;
  for (const UserList& list : lists) {
    for_each_token(list, [&](std::string_view token, int) {
      entries.add(speller.spell(token, list.patterns).entry, cost::user_entry);
    });
  }
  return entries;
}

std::vector<ErrorParts> skipped_entries(std::span<const UserList> lists,
                                        std::span<const Alphabet* const> alphabets) {
  if (lists.empty()) return {};
  std::vector<Speller> spellers;
  for (const Alphabet* alphabet : alphabets) spellers.emplace_back(*alphabet);
  std::vector<ErrorParts> warnings;
  for (const UserList& list : lists) {
    int skipped = 0;
    for_each_token(list, [&](std::string_view token, int line) {
      const auto fails = [&](const Speller& speller) {
        return speller.spell(token, list.patterns).entry.empty();
      };
      if (!std::ranges::all_of(spellers, fails) || ++skipped > most_warnings_per_list) return;
      warnings.push_back(warning_for(token, spellers.front().spell(token, list.patterns)));
      warnings.back().file = list.file;
      warnings.back().line = line;
    });
    if (skipped <= most_warnings_per_list) continue;
    warnings.push_back({.status = Status::argument,
                        .cause = std::to_string(skipped) + " entries in all are skipped",
                        .file = list.file});
  }
  return warnings;
}

}  // namespace recto
