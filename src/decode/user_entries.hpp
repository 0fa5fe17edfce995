// The user's words and patterns.
#pragma once

#include "decode/entry_trie.hpp"
#include "decode/options.hpp"

namespace recto {

// Throws Status::argument for a malformed pattern.
EntryTrie user_entries(const Alphabet& alphabet, const DecodeOptions& options);

}  // namespace recto
