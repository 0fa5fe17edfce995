// The dictionaries know no frequencies, and take "tbe" to be as likely as "the". These words are
// the remedy: the commonest of the language, and those that the page has elsewhere.
#pragma once

#include <span>
#include <string_view>

#include "decode/entry_trie.hpp"
#include "decode/reading.hpp"
#include "model/dawg.hpp"

namespace recto {

// `language` is as the model names itself. Only a few languages have such a list.
EntryTrie common_words(std::string_view language, const Alphabet& alphabet, const Speller& speller);

bool is_common_english(std::string_view word);

void add_page_words(std::span<const Reading> page, const Alphabet& alphabet, const Speller& speller,
                    EntryTrie& words);

// Whether many unknown words would be known ones with s in place of f.
bool has_long_s(std::span<const Reading> page, const Alphabet& alphabet, const Speller& speller,
                const Dawg& dictionary);

}  // namespace recto
