// What the user knows about the text.
#pragma once

#include <string>
#include <vector>

namespace recto {

// Words or patterns, one a line. They make a reading more likely, and force nothing.
struct UserList {
  std::string text;
  // In a pattern, \c is a letter, \d a digit, \n either, \a lower case, \A a capital, \p
  // punctuation and \\ a backslash; \* repeats what is before it one or more times.
  bool patterns = false;
  std::string file{};  // For messages. Empty if the text came from none.
};

// All text is UTF-8, in any normal form.
struct DecodeOptions {
  // If not empty, only these characters are read. Spaces between words are always kept.
  std::string whitelist{};
  std::string blacklist{};    // Never read. Either list replaces the blacklist of the model.
  std::string unblacklist{};  // Read in spite of either list.

  std::vector<UserList> user_lists{};

  bool word_dictionary = true;
  bool number_dictionary = true;
  bool punctuation_dictionary = true;
  bool script_marks = true;  // Without them the built-in model takes every script for Latin.
};

}  // namespace recto
