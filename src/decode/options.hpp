// What the user knows about the text.
#pragma once

#include <string>
#include <vector>

namespace recto {

// All text is UTF-8, in any normal form.
struct DecodeOptions {
  // If not empty, only these characters are read. Spaces between words are always kept.
  std::string whitelist{};
  std::string blacklist{};    // Never read. Either list replaces the blacklist of the model.
  std::string unblacklist{};  // Read in spite of either list.

  // Both make a reading more likely, and force nothing. Those that a model cannot spell are
  // skipped.
  std::vector<std::string> user_words{};
  // \c a letter, \d a digit, \n either, \a lower case, \A a capital, \p punctuation, \\ a
  // backslash; \* repeats what is before it one or more times.
  std::vector<std::string> user_patterns{};

  bool word_dictionary = true;
  bool number_dictionary = true;
  bool punctuation_dictionary = true;
};

}  // namespace recto
