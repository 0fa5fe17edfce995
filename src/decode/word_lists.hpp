// The words that the search prefers beyond a model's dictionaries: the common words of its
// language, and the user's words and patterns.
#pragma once

#include <span>
#include <vector>

#include "base/error.hpp"
#include "decode/entry_trie.hpp"
#include "decode/options.hpp"

namespace recto {

EntryTrie common_words(const LanguageProfile& language, const Alphabet& alphabet);

// Skips what the alphabet cannot spell. Throws Status::argument for a malformed pattern.
EntryTrie user_entries(std::span<const UserList> lists, const Alphabet& alphabet);

// A warning for each entry that none of the alphabets can spell. After the first few of a list,
// one warning counts the rest.
std::vector<ErrorParts> skipped_entries(std::span<const UserList> lists,
                                        std::span<const Alphabet* const> alphabets);

}  // namespace recto
