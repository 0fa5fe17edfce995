// What the built-in model's marks say of the scripts on a page that it cannot read.
#pragma once

#include <span>
#include <vector>

#include "decode/merge.hpp"
#include "model/profile.hpp"

namespace recto {

struct OtherScript {
  const ScriptProfile* profile = nullptr;  // Null for one that the model has no name for.
  int percent = 0;                         // Of the page's words, but for Latin ones in doubt.
  std::vector<size_t> lines{};             // Those that have it.
};

// The commonest first. A stray mark or two in poor Latin print are not believed.
std::vector<OtherScript> other_scripts(std::span<const Words> lines);

// With the punctuation that would be left alone.
void remove_unread_words(Reading& line);

}  // namespace recto
