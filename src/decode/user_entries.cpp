#include "decode/user_entries.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "decode/costs.hpp"

namespace recto {
namespace {

using Entry = EntryTrie::Entry;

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

// A name such as "New York" is two tokens to the search.
template <typename Visit>
void for_each_token(const std::string& line, Visit visit) {
  std::string text = composed(line);
  std::ranges::replace(text, '\t', ' ');
  for (std::string_view rest = text; !rest.empty();) visit(take_until(rest, ' '));
}

}  // namespace

EntryTrie user_entries(const Alphabet& alphabet, const DecodeOptions& options) {
  if (options.user_words.empty() && options.user_patterns.empty()) return {};
  const Speller speller(alphabet);
  EntryTrie entries;
  for (const std::string& word : options.user_words) {
    for_each_token(word, [&](std::string_view token) {
      entries.add(as_printed(spell(token, speller), alphabet), cost::user_entry);
    });
  }
  for (const std::string& pattern : options.user_patterns) {
    for_each_token(pattern, [&](std::string_view token) {
      entries.add(as_printed(parse_pattern(token, pattern, speller), alphabet), cost::user_entry);
    });
  }
  return entries;
}

}  // namespace recto
