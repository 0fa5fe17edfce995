#include "decode/user_entries.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace recto {
namespace {

using Entry = std::vector<UserEntries::Element>;

constexpr int unspellable = -1;

[[noreturn]] void malformed(const std::string& pattern) {
  throw Error(Status::argument,
              "the pattern '" + pattern +
                  R"(' has an unknown escape; use \c, \d, \n, \a, \A, \p, \\, or \* after one)");
}

Entry parse_pattern(std::string_view text, const std::string& pattern, const Speller& speller) {
  Entry entry;
  while (!text.empty()) {
    if (text.starts_with("\\\\")) {
      text.remove_prefix(1);
    } else if (text.starts_with('\\')) {
      const char escape = text.size() > 1 ? text[1] : ' ';
      if (escape == '*' && !entry.empty()) {
        entry.back().repeats = true;
      } else if (std::string_view("cdnaAp").find(escape) != std::string_view::npos) {
        entry.push_back({.label = -escape});
      } else {
        malformed(pattern);
      }
      text.remove_prefix(2);
      continue;
    }
    entry.push_back({.label = speller.take(text)});
  }
  return entry;
}

Entry spell_word(std::string_view text, const Speller& speller) {
  Entry entry;
  while (!text.empty()) entry.push_back({.label = speller.take(text)});
  return entry;
}

// The search runs from left to right, so it meets a right-to-left word from its end.
Entry as_printed(Entry entry, const Alphabet& alphabet) {
  const auto right_to_left = [&](UserEntries::Element element) {
    return element.label >= 0 && alphabet[element.label].bidi == Bidi::right_to_left;
  };
  if (std::ranges::any_of(entry, right_to_left)) std::ranges::reverse(entry);
  return entry;
}

// A name such as "New York" is two tokens to the search.
template <typename Visit>
void for_each_token(const std::string& line, Visit visit) {
  std::string text = composed(line);
  std::ranges::replace(text, '\t', ' ');
  for (std::string_view rest = text; !rest.empty();) visit(take_until(rest, ' '));
}

}  // namespace

UserEntries::UserEntries(const Alphabet& alphabet, const DecodeOptions& options) {
  if (options.user_words.empty() && options.user_patterns.empty()) return;
  const Speller speller(alphabet);
  for (const std::string& word : options.user_words) {
    for_each_token(word, [&](std::string_view token) {
      add(as_printed(spell_word(token, speller), alphabet));
    });
  }
  for (const std::string& pattern : options.user_patterns) {
    for_each_token(pattern, [&](std::string_view token) {
      add(as_printed(parse_pattern(token, pattern, speller), alphabet));
    });
  }
}

bool UserEntries::matches(Element element, int id, Shape shape) {
  switch (-element.label) {
    case 'c':
      return is_letter(shape);
    case 'd':
      return shape == Shape::digit;
    case 'n':
      return is_letter(shape) || shape == Shape::digit;
    case 'a':
      return shape == Shape::lower;
    case 'A':
      return shape == Shape::upper;
    case 'p':
      return is_punctuation(shape);
    default:
      return element.label == id;
  }
}

void UserEntries::add(std::span<const Element> entry) {
  if (entry.empty() || std::ranges::count(entry, unspellable, &Element::label) > 0) return;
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
  nodes_[node].ends_entry = true;
}

}  // namespace recto
