// The dictionaries know no frequencies, and take "tbe" to be as likely as "the". Short lists of
// the commonest words make up for the worst of that.
#pragma once

#include <string_view>

#include "decode/entry_trie.hpp"

namespace recto {

EntryTrie common_words(const LanguageProfile& language, const Alphabet& alphabet);

}  // namespace recto
