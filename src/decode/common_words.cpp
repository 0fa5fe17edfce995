#include "decode/common_words.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "decode/costs.hpp"

namespace recto {

EntryTrie common_words(const LanguageProfile& language, const Alphabet& alphabet) {
  if (language.common_words.empty()) return {};
  const Speller speller(alphabet);
  const int round_s = allowed_id(alphabet, "s");
  const int long_s = allowed_id(alphabet, "ſ");
  EntryTrie words;
  for (const std::string_view text : split(language.common_words)) {
    EntryTrie::Entry word = as_printed(spell(text, speller), alphabet);
    words.add(word, word.size() == 1 ? cost::common_letter : cost::common_word);
    if (word.size() < 2 || long_s == Variant::none) continue;
    std::replace(word.begin(), word.end() - 1, EntryTrie::Element{round_s}, {long_s});
    words.add(word, cost::common_word);
  }
  return words;
}

}  // namespace recto
