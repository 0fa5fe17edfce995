// The dictionaries know no frequencies, and take "tbe" to be as likely as "the". Short lists of
// the commonest words make up for the worst of that.
#pragma once

#include <string_view>

#include "decode/entry_trie.hpp"

namespace recto {

// `language` is as the model names itself. Only a few languages have such a list.
EntryTrie common_words(std::string_view language, const Alphabet& alphabet);

bool is_common_english(std::string_view word);

}  // namespace recto
